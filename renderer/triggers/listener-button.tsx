import { Button, Checkbox, Group, NumberInput, TextInput } from '@mantine/core'
import { useSetState } from '@mantine/hooks'
import { useState, type ReactNode } from 'react'
import type { ListenerSettings } from '../../shared/contract/triggers.ts'
import { Refusal } from '../../shared/problem.ts'
import { call, useApi } from '../ui/api.ts'
import { Notice } from '../ui/failure.tsx'
import { FormDialog } from '../ui/form-dialog.tsx'

function ListenerDialog({ initial, onClose }: { initial: ListenerSettings; onClose: () => void }): ReactNode {
  const [{ enabled, address, port }, change] = useSetState(initial)

  async function save(): Promise<void> {
    const { problem } = await call('triggers.setListener', { enabled, address: address.trim(), port })
    if (problem) throw new Refusal('unavailable', problem)
  }

  return (
    <FormDialog title="Listener" submitLabel="Save" onSubmit={save} onClose={onClose}>
      <Checkbox
        label="Listen for webhooks and callbacks"
        data-autofocus
        checked={enabled}
        onChange={(event) => change({ enabled: event.target.checked })}
      />
      <Group grow>
        <TextInput label="Address" value={address} onChange={(event) => change({ address: event.target.value })} />
        <NumberInput
          label="Port"
          min={0}
          max={65_535}
          allowDecimal={false}
          value={port}
          onChange={(typed) => change({ port: Number(typed) })}
        />
      </Group>
      {!/^(127\.|::1$)/.test(address) && (
        <Notice tone="warning" title="Other machines can reach this address, and the listener speaks plain HTTP." />
      )}
    </FormDialog>
  )
}

export function ListenerButton(): ReactNode {
  const { data: listener } = useApi('triggers.listener', {})
  const [editing, setEditing] = useState(false)
  if (!listener) return null
  return (
    <>
      <Button variant="default" onClick={() => setEditing(true)}>
        Listener: {listener.url ?? (listener.enabled ? 'not started' : 'off')}
      </Button>
      {editing && <ListenerDialog initial={listener} onClose={() => setEditing(false)} />}
    </>
  )
}
