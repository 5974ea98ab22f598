import { TextInput } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import type { Edge } from '../../shared/plan.ts'
import { Refusal } from '../../shared/problem.ts'
import { FormDialog } from '../ui/form-dialog.tsx'
import type { DraftNode } from './draft.ts'
import { EdgeKindSelect } from './edge-kind-select.tsx'
import { useTargetField } from './target-field.tsx'

interface NodeDialogProps {
  nodes: DraftNode[]
  /** The node to change. Without it, one is added. */
  node?: DraftNode
  after?: DraftNode
  onDone: (node: DraftNode, when: Edge['when']) => void
  onClose: () => void
}

export function NodeDialog({ nodes, node, after, onDone, onClose }: NodeDialogProps): ReactNode {
  const [typed, setTyped] = useState(node?.name ?? '')
  const [when, setWhen] = useState<Edge['when']>('success')
  const { field, choice, isComplete } = useTargetField(['template', 'action'], node?.runs)

  async function submit(): Promise<void> {
    const name = typed.trim() || (choice ?? node)!.name
    if (nodes.some((other) => other.name === name && other.id !== node?.id))
      throw new Refusal('conflict', `Another node is named ${name}. Give this one a name of its own.`)
    const base = node ?? { id: crypto.randomUUID(), needs: 'any' as const, runs: '' }
    onDone({ ...base, ...choice, name }, when)
  }

  return (
    <FormDialog
      title={node ? `Change ${node.name}` : 'Add a node'}
      submitLabel={node ? 'Change' : 'Add'}
      size={600}
      disabled={!isComplete}
      onSubmit={submit}
      onClose={onClose}
    >
      {field}
      <TextInput
        label="Name"
        maxLength={200}
        placeholder={choice?.name}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      {after && <EdgeKindSelect label={`Follows ${after.name}`} value={when} onChange={setWhen} />}
    </FormDialog>
  )
}
