import { Button } from '@mantine/core'
import { Link } from '@tanstack/react-router'
import { useState, type ReactNode } from 'react'
import { useApi } from '../ui/api.ts'
import { Loaded } from '../ui/loaded.tsx'
import { Section } from '../ui/page.tsx'
import { objectPath } from '../ui/paths.ts'
import { ConnectionDialog } from './connection-dialog.tsx'
import { ConnectionFacts } from './connection-facts.tsx'
import { TestConnectionDialog } from './test-connection-dialog.tsx'

export function ConnectionPanel({ hostId }: { hostId: number }): ReactNode {
  const [open, setOpen] = useState<'edit' | 'test'>()
  const dialog = { hostIds: [hostId], onClose: () => setOpen(undefined) }
  const query = useApi('connections.get', { hostIds: [hostId] })
  const original = query.data?.originals[0]
  return (
    <Section
      title="Connection"
      description={
        original && (
          <>
            Shared with the original,{' '}
            <Link className="link" to={objectPath(original)}>
              {original.name}
            </Link>
            .
          </>
        )
      }
      actions={
        <>
          <Button variant="default" onClick={() => setOpen('test')}>
            Test connection
          </Button>
          <Button variant="default" onClick={() => setOpen('edit')}>
            Edit connection
          </Button>
        </>
      }
    >
      <Loaded query={query}>
        {(view) => (
          <ConnectionFacts
            view={view}
            empty="Reached by its name, with the defaults in Settings, your ~/.ssh/config and your SSH agent."
          />
        )}
      </Loaded>
      {open === 'edit' && <ConnectionDialog {...dialog} />}
      {open === 'test' && <TestConnectionDialog {...dialog} />}
    </Section>
  )
}
