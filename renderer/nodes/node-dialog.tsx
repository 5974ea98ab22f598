import { Divider, NumberInput, SimpleGrid, TagsInput, TextInput } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import { LOCAL, type ExecutionNode } from '../../shared/nodes.ts'
import { SshFields, useConnectionDraft } from '../connections/connection-form.tsx'
import { call } from '../ui/api.ts'
import { FormDialog } from '../ui/form-dialog.tsx'
import { useGroupNames } from './group-select.tsx'

interface NodeDialogProps {
  /** Absent for a new one. */
  node?: ExecutionNode
  onSaved?: (node: ExecutionNode) => void
  onClose: () => void
}

export function NodeDialog({ node, onSaved, onClose }: NodeDialogProps): ReactNode {
  const [name, setName] = useState(node?.name ?? '')
  const [instanceGroups, setInstanceGroups] = useState(node?.instanceGroups ?? [])
  const [percent, setPercent] = useState<number | string>(Math.round(100 * (node?.capacityAdjustment ?? 1)))
  const { draft, checked } = useConnectionDraft(node?.connection ?? { settings: {}, secrets: [], mixed: [] })
  const known = useGroupNames().filter((group) => group !== LOCAL)

  async function save(): Promise<void> {
    const settings = { instanceGroups, capacityAdjustment: Number(percent) / 100, connection: checked() }
    const saved = await call(node ? 'nodes.change' : 'nodes.add', { name: name.trim(), ...settings })
    onSaved?.(saved)
  }

  return (
    <FormDialog
      title={node ? `Edit ${node.name}` : 'Add an execution node'}
      submitLabel={node ? 'Save' : 'Add and check'}
      size={720}
      disabled={name.trim() === '' || percent === ''}
      onSubmit={save}
      onClose={onClose}
    >
      <SimpleGrid cols={2} spacing="sm">
        <TextInput
          label="Name"
          data-autofocus
          disabled={Boolean(node)}
          value={name}
          onChange={(event) => setName(event.currentTarget.value)}
        />
        <TagsInput
          label="Instance groups"
          placeholder="Choose one, or name a new one"
          data={known}
          value={instanceGroups}
          onChange={setInstanceGroups}
        />
      </SimpleGrid>
      <NumberInput
        label="Capacity"
        description="0% is the lesser of what its processors and its memory allow, and 100% the greater."
        suffix="%"
        min={0}
        max={100}
        step={10}
        styles={{ wrapper: { width: 100 } }}
        value={percent}
        onChange={setPercent}
      />
      <Divider label="How this machine reaches it" labelPosition="left" />
      <SshFields draft={draft} addressFallback="The node's name" />
    </FormDialog>
  )
}
