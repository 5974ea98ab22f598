import { Button, Group, SegmentedControl, Select } from '@mantine/core'
import { useState } from 'react'
import { useApi } from '../ui/api.ts'
import { useActionTarget } from './action-target.tsx'
import { optionsOf, type TargetForm } from './target-choice.ts'
import { useTemplateTarget } from './template-target.tsx'

const LABELS = { template: 'Template', action: 'Action', workflow: 'Workflow' }
type TargetKind = keyof typeof LABELS

function useWorkflowTarget(): TargetForm {
  const { data: workflows } = useApi('workflows.list', {})
  const [chosenId, choose] = useState<string | null>(null)
  const workflow = workflows?.find(({ id }) => String(id) === chosenId)
  return {
    field: (
      <Select
        label="Workflow to launch"
        placeholder="Choose"
        searchable
        data={optionsOf(workflows)}
        value={chosenId}
        onChange={choose}
      />
    ),
    choice: workflow && {
      target: { request: { kind: 'workflow', workflowId: workflow.id } },
      name: workflow.name,
      runs: `Workflow ${workflow.name}`,
    },
  }
}

/** Chooses what to launch later. A saved launch may hold passwords, so it is either kept whole or chosen anew. */
export function useTargetField(kinds: TargetKind[], saved: string | undefined): TargetForm & { isComplete: boolean } {
  const [kind, setKind] = useState(kinds[0]!)
  const [keeps, setKeeps] = useState(saved !== undefined)
  const forms = { template: useTemplateTarget(), action: useActionTarget(), workflow: useWorkflowTarget() }
  if (keeps) {
    const field = (
      <Group justify="space-between" wrap="nowrap">
        <span>Launches: {saved}</span>
        <Button variant="default" flex="none" onClick={() => setKeeps(false)}>
          Choose anew
        </Button>
      </Group>
    )
    return { field, choice: undefined, isComplete: true }
  }
  const { field: controls, choice } = forms[kind]
  const field = (
    <>
      {kinds.length > 1 && (
        <SegmentedControl
          aria-label="What to launch"
          data={kinds.map((value) => ({ value, label: LABELS[value] }))}
          value={kind}
          onChange={(value) => setKind(value as TargetKind)}
        />
      )}
      {controls}
    </>
  )
  return { field, choice, isComplete: choice !== undefined }
}
