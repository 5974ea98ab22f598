import { Button } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconBoxMultiple } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { ObjectDetail } from '../../shared/contract/clusters.ts'
import type { GroupSummary } from '../../shared/contract/host-groups.ts'
import { GROUP_RULES } from '../../shared/host-groups.ts'
import { hostGroupType, type HostGroupType } from '../../shared/model.ts'
import { useApi } from '../ui/api.ts'
import { type Column, DataTable } from '../ui/data-table.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { CreateGroupDialog } from './group-dialogs.tsx'
import { groupKinds, groupPath } from './kinds.ts'

const columns: Column<GroupSummary>[] = [
  { header: 'Name', value: ({ name }) => name, width: '2fr' },
  { header: 'Type', value: ({ type }) => groupKinds[type].label, width: 150 },
  { header: 'Hosts', value: ({ hostCount }) => hostCount, width: 72, align: 'right' },
  { header: 'Overrides', value: ({ overrides }) => overrides.join(', '), mono: true, width: '3fr' },
  { header: 'Description', value: ({ description }) => description, width: '3fr' },
]

/** The types of group that the object may own. */
export function groupTypesOf({ type, prototype }: ObjectDetail): HostGroupType[] {
  if (!prototype) return []
  return hostGroupType.options
    .filter((groupType) => GROUP_RULES[groupType].owners.includes(type))
    .filter((groupType) => groupType !== 'config_host_group' || prototype.hasConfig)
}

export function GroupsTab({ object }: { object: ObjectDetail }): ReactNode {
  const { data, error } = useApi('hostGroups.list', { ownerId: object.id })
  const [creating, dialog] = useDisclosure()
  const create = <Button onClick={dialog.open}>Create group</Button>
  return (
    <>
      <DataTable
        label="Host groups"
        rows={data}
        error={error}
        columns={columns}
        rowKey={({ id }) => id}
        rowLink={({ id }) => groupPath(id)}
        toolbar={data?.length ? create : undefined}
        empty={
          <EmptyState
            icon={IconBoxMultiple}
            title="No host groups yet"
            text="A group gives some hosts a configuration of their own, or lets an action aim at just them."
          >
            {create}
          </EmptyState>
        }
      />
      {creating && <CreateGroupDialog ownerId={object.id} types={groupTypesOf(object)} onClose={dialog.close} />}
    </>
  )
}
