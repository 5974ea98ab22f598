import { IconServer } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import type { InventoryHostRow } from '../../shared/contract/inventory.ts'
import { useApi } from '../ui/api.ts'
import { type Column, DataTable } from '../ui/data-table.tsx'
import { WithDetail } from '../ui/detail-pane.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { HostVariables } from './host-variables.tsx'

const columns: Column<InventoryHostRow>[] = [
  { header: 'Host', value: ({ name, enabled }) => (enabled ? name : `${name} (disabled)`), mono: true },
  { header: 'Member of', value: ({ groups }) => groups.join(', '), mono: true },
]

/** The hosts of a group and its descendants. Opening one shows its variables. */
export function GroupHosts({ clusterId, group }: { clusterId: number; group: string }): ReactNode {
  const { data, error } = useApi('inventory.hosts', { clusterId, group }, { keepPrevious: true })
  const [openId, setOpenId] = useState<number>()
  const open = data?.find(({ id }) => id === openId)
  return (
    <WithDetail
      detail={open && <HostVariables clusterId={clusterId} host={open.name} onClose={() => setOpenId(undefined)} />}
    >
      <DataTable
        label="Hosts"
        rows={data}
        error={error}
        columns={columns}
        rowKey={({ id }) => id}
        activeKey={openId}
        onOpen={({ id }) => setOpenId(id)}
        empty={
          <EmptyState icon={IconServer} title={`No host is in ${group}`} text="A play for this group runs nowhere." />
        }
      />
    </WithDetail>
  )
}
