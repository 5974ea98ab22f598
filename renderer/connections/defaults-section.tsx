import { Button } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import { call, useApi } from '../ui/api.ts'
import { Loaded } from '../ui/loaded.tsx'
import { Section } from '../ui/page.tsx'
import { ConnectionFacts } from './connection-facts.tsx'
import { ConnectionForm } from './connection-form.tsx'

const ABOUT = "They apply where neither a host's own settings nor the inventory say otherwise."

export function DefaultsSection(): ReactNode {
  const [editing, setEditing] = useState(false)
  const query = useApi('connections.getDefaults', {})
  return (
    <Section
      title="Connection defaults"
      description={ABOUT}
      actions={
        <Button variant="default" onClick={() => setEditing(true)}>
          Edit defaults
        </Button>
      }
    >
      <Loaded query={query}>
        {(view) => (
          <ConnectionFacts view={view} empty="None. Hosts are reached with your ~/.ssh/config and your SSH agent." />
        )}
      </Loaded>
      {editing && query.data && (
        <ConnectionForm
          title="Connection defaults"
          subject="defaults"
          view={query.data}
          onSave={(changes) => call('connections.setDefaults', { changes })}
          onClose={() => setEditing(false)}
        >
          <div className="muted">{ABOUT}</div>
        </ConnectionForm>
      )}
    </Section>
  )
}
