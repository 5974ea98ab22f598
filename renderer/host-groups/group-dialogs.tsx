import { Radio, Stack, TextInput } from '@mantine/core'
import { useNavigate } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import type { GroupSummary } from '../../shared/contract/host-groups.ts'
import type { HostGroupType } from '../../shared/model.ts'
import { call } from '../ui/api.ts'
import { FormDialog } from '../ui/form-dialog.tsx'
import { groupKinds, groupPath } from './kinds.ts'

type Wording = Pick<GroupSummary, 'name' | 'description'>

function WordingFields({ value, onChange }: { value: Wording; onChange: (value: Wording) => void }): ReactNode {
  return (
    <>
      <TextInput
        label="Name"
        data-autofocus
        value={value.name}
        onChange={(event) => onChange({ ...value, name: event.currentTarget.value })}
      />
      <TextInput
        label="Description"
        value={value.description}
        onChange={(event) => onChange({ ...value, description: event.currentTarget.value })}
      />
    </>
  )
}

interface CreateGroupProps {
  ownerId: number
  types: HostGroupType[]
  onClose: () => void
}

export function CreateGroupDialog({ ownerId, types, onClose }: CreateGroupProps): ReactNode {
  const navigate = useNavigate()
  const [wording, setWording] = useState({ name: '', description: '' })
  const [type, setType] = useState(types[0]!)

  async function create(): Promise<void> {
    const { id } = await call('hostGroups.create', { ownerId, type, ...wording })
    await navigate({ to: groupPath(id) })
  }

  return (
    <FormDialog
      title="Create a host group"
      submitLabel="Create"
      disabled={wording.name.trim() === ''}
      onSubmit={create}
      onClose={onClose}
    >
      <WordingFields value={wording} onChange={setWording} />
      <Radio.Group label="Type" value={type} onChange={(chosen) => setType(chosen as HostGroupType)}>
        <Stack gap="xs" mt={4}>
          {types.map((each) => (
            <Radio
              key={each}
              size="xs"
              value={each}
              label={groupKinds[each].label}
              description={groupKinds[each].purpose}
            />
          ))}
        </Stack>
      </Radio.Group>
    </FormDialog>
  )
}

export function EditGroupDialog({ group, onClose }: { group: GroupSummary; onClose: () => void }): ReactNode {
  const [wording, setWording] = useState({ name: group.name, description: group.description })
  return (
    <FormDialog
      title={`Edit ${group.name}`}
      submitLabel="Save"
      disabled={wording.name.trim() === ''}
      onSubmit={() => call('hostGroups.update', { groupId: group.id, ...wording })}
      onClose={onClose}
    >
      <WordingFields value={wording} onChange={setWording} />
    </FormDialog>
  )
}
