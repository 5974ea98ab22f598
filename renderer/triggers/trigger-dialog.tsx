import { Group, Select, TextInput } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { useState, type ReactNode } from 'react'
import type { Output } from '../../shared/contract/index.ts'
import type { Cause, Trigger } from '../../shared/contract/triggers.ts'
import { call } from '../ui/api.ts'
import { FormDialog } from '../ui/form-dialog.tsx'
import { useTargetField } from '../workflows/target-field.tsx'
import { NextTimes } from './next-times.tsx'

const PROOFS = [
  { value: 'signature', label: 'A signature of the body, as GitHub makes it' },
  { value: 'token', label: 'The secret itself, as a token' },
]

interface TimetableFieldsProps {
  cause: Extract<Cause, { kind: 'schedule' }>
  onChange: (cause: Cause) => void
}

function TimetableFields({ cause, onChange }: TimetableFieldsProps): ReactNode {
  const [settled] = useDebouncedValue(cause, 200)
  return (
    <>
      <Group grow align="end">
        <TextInput
          label="Cron pattern"
          description="Minute, hour, day, month, weekday"
          classNames={{ input: 'mono' }}
          value={cause.cron}
          onChange={(event) => onChange({ ...cause, cron: event.target.value })}
        />
        <Select
          label="Time zone"
          searchable
          allowDeselect={false}
          data={[...new Set(['UTC', cause.timeZone, ...Intl.supportedValuesOf('timeZone')])]}
          value={cause.timeZone}
          onChange={(timeZone) => onChange({ ...cause, timeZone: timeZone! })}
        />
      </Group>
      <NextTimes {...settled} />
    </>
  )
}

interface TriggerDialogProps {
  initial: Pick<Trigger, 'cause'> & Partial<Trigger>
  onCreated?: (made: Output<'triggers.create'>) => void
  onClose: () => void
}

export function TriggerDialog({ initial, onCreated, onClose }: TriggerDialogProps): ReactNode {
  const [typed, setTyped] = useState(initial.name ?? '')
  const [cause, setCause] = useState(initial.cause)
  const { field, choice, isComplete } = useTargetField(
    cause.kind === 'callback' ? ['template'] : ['template', 'action', 'workflow'],
    initial.runs,
  )
  const usualName = choice ? `${choice.name} ${cause.kind}` : initial.name

  async function save(): Promise<void> {
    const fields = { name: typed.trim() || usualName!, cause }
    if (initial.id) await call('triggers.update', { ...fields, triggerId: initial.id, target: choice?.target })
    else onCreated!(await call('triggers.create', { ...fields, target: choice!.target }))
  }

  return (
    <FormDialog
      title={initial.name ? `Edit ${initial.name}` : `New ${cause.kind}`}
      submitLabel="Save"
      size={600}
      disabled={!isComplete}
      footer={<span className="muted">It will launch with your permissions.</span>}
      onSubmit={save}
      onClose={onClose}
    >
      <TextInput
        label="Name"
        data-autofocus
        placeholder={usualName}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      {field}
      {cause.kind === 'schedule' && <TimetableFields cause={cause} onChange={setCause} />}
      {cause.kind === 'webhook' && (
        <Select
          label="Callers prove themselves by"
          allowDeselect={false}
          data={PROOFS}
          value={cause.proof}
          onChange={(proof) => setCause({ ...cause, proof: proof as typeof cause.proof })}
        />
      )}
      {cause.kind === 'callback' && (
        <div className="muted">The template runs on the calling host alone, and is neither routed nor sliced.</div>
      )}
    </FormDialog>
  )
}
