import { MultiSelect, NumberInput, SimpleGrid, TextInput } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import type { InstanceGroup } from '../../shared/nodes.ts'
import { call, useApi } from '../ui/api.ts'
import { FormDialog } from '../ui/form-dialog.tsx'

const limitField = { placeholder: 'No limit', allowDecimal: false }
const limitOf = (typed: number | string): number | null => (typed === '' ? null : Number(typed))

export function GroupDialog({ group, onClose }: { group?: InstanceGroup; onClose: () => void }): ReactNode {
  const known = useApi('nodes.list', {}).data?.map(({ name }) => name)
  const [name, setName] = useState(group?.name ?? '')
  const [nodes, setNodes] = useState(group?.nodes ?? [])
  const [jobs, setJobs] = useState<number | string>(group?.maxJobs ?? '')
  const [forks, setForks] = useState<number | string>(group?.maxForks ?? '')
  const settings = { name: name.trim(), nodes, maxJobs: limitOf(jobs), maxForks: limitOf(forks) }
  return (
    <FormDialog
      title={group ? `Edit ${group.name}` : 'Create an instance group'}
      submitLabel={group ? 'Save' : 'Create'}
      disabled={settings.name === ''}
      onSubmit={() => call(group ? 'instanceGroups.change' : 'instanceGroups.create', settings)}
      onClose={onClose}
    >
      {!group && (
        <TextInput
          label="Name"
          description="Routing variables refer to the group by this name, so it cannot be changed."
          data-autofocus
          value={name}
          onChange={(event) => setName(event.currentTarget.value)}
        />
      )}
      <MultiSelect
        label="Nodes"
        searchable
        nothingFoundMessage="No such node"
        data={known}
        value={nodes}
        onChange={setNodes}
      />
      <SimpleGrid cols={2} spacing="sm">
        <NumberInput {...limitField} label="Most jobs at a time" min={1} value={jobs} onChange={setJobs} />
        <NumberInput {...limitField} label="Most forks at a time" min={2} value={forks} onChange={setForks} />
      </SimpleGrid>
    </FormDialog>
  )
}
