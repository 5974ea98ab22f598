import { MultiSelect, NativeSelect, Textarea, TextInput } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import type { GroupSummary } from '../../shared/contract/inventory.ts'
import { call, useApi } from '../ui/api.ts'
import { FormDialog } from '../ui/form-dialog.tsx'

const MOST_CHOICES = 50
/** A longer list is edited as text, since thousands of pills would stall the window. */
const MOST_PILLS = 100

interface GroupDialogProps {
  clusterId: number
  groups: GroupSummary[]
  /** The group to edit. Without one, a group is made. */
  group?: GroupSummary
  onClose: () => void
}

export function GroupDialog({ clusterId, groups, group, onClose }: GroupDialogProps): ReactNode {
  const everyHost = useApi('inventory.hosts', { clusterId }).data ?? []
  const members = useApi('inventory.hosts', group ? { clusterId, group: group.name } : null).data
  const [name, setName] = useState(group?.name ?? '')
  const [parent, setParent] = useState('all')
  const [hosts, setHosts] = useState<string[]>()
  const [children, setChildren] = useState<string[]>()
  const others = groups.map((other) => other.name).filter((other) => !['all', 'ungrouped', name].includes(other))
  const directHosts = members?.filter((host) => host.groups.includes(name)).map((host) => host.name)
  return (
    <FormDialog
      title={group ? `Members of ${group.name}` : 'Add a group'}
      submitLabel={group ? 'Save' : 'Add'}
      size={560}
      disabled={!name.trim()}
      onSubmit={() => call('inventory.saveGroup', { clusterId, name, create: !group, parent, hosts, children })}
      onClose={onClose}
    >
      {!group && (
        <>
          <TextInput
            label="Name"
            data-autofocus
            value={name}
            onChange={(event) => setName(event.currentTarget.value)}
          />
          <NativeSelect
            label="Parent group"
            data={['all', ...others]}
            value={parent}
            onChange={(event) => setParent(event.currentTarget.value)}
          />
        </>
      )}
      {directHosts && directHosts.length > MOST_PILLS ? (
        <Textarea
          label="Hosts"
          description="One to a line"
          rows={12}
          classNames={{ input: 'mono' }}
          defaultValue={directHosts.join('\n')}
          onChange={(event) => setHosts(event.currentTarget.value.match(/\S+/g) ?? [])}
        />
      ) : (
        <MultiSelect
          label="Hosts"
          searchable
          hidePickedOptions
          limit={MOST_CHOICES}
          disabled={Boolean(group) && !members}
          data={everyHost.map((host) => host.name)}
          value={hosts ?? directHosts ?? []}
          onChange={setHosts}
        />
      )}
      <MultiSelect
        label="Child groups"
        searchable
        hidePickedOptions
        limit={MOST_CHOICES}
        data={others}
        value={children ?? group?.children ?? []}
        onChange={setChildren}
      />
    </FormDialog>
  )
}
