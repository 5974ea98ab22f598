import { Button } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconServer } from '@tabler/icons-react'
import { Link } from '@tanstack/react-router'
import { type ReactNode, useMemo, useState } from 'react'
import type { ObjectDetail } from '../../shared/contract/clusters.ts'
import type { HostSummary } from '../../shared/contract/hosts.ts'
import { concernsColumn } from '../clusters/concerns.tsx'
import { useApi } from '../ui/api.ts'
import { type Column, DataTable } from '../ui/data-table.tsx'
import { WithDetail } from '../ui/detail-pane.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { objectPath } from '../ui/paths.ts'
import { Status } from '../ui/status.tsx'
import { AddHostsDialog } from './add-hosts-dialog.tsx'
import { BulkCommands } from './bulk-commands.tsx'
import { HostPane } from './host-pane.tsx'

const memberColumns: Column<HostSummary>[] = [
  { header: 'Name', value: ({ name }) => name, mono: true, width: 216 },
  { header: 'Kind', value: ({ originalId }) => (originalId === null ? null : 'duplicate'), width: 80 },
  { header: 'State', value: ({ state, enabled }) => (enabled ? state : 'disabled'), width: 80 },
  {
    header: 'Last result',
    value: ({ lastResult }) => lastResult?.status,
    cell: ({ lastResult }) => lastResult && <Status status={lastResult.status} />,
    width: 120,
  },
  { header: 'Components', value: ({ components }) => components.join(', '), mono: true, width: '4fr' },
  { ...concernsColumn, width: '2fr' },
  { header: 'Description', value: ({ description }) => description, width: '3fr' },
]
const estateColumns = memberColumns.toSpliced(1, 0, {
  header: 'Cluster',
  value: ({ cluster }) => cluster?.name,
  width: '2fr',
})

/** All hosts, those of a cluster or provider, or those that a service or component is mapped to. */
export function HostTable({ owner }: { owner?: ObjectDetail }): ReactNode {
  const providerId = owner?.type === 'provider' ? owner.id : undefined
  const clusterId = owner?.type === 'cluster' ? owner.id : (owner?.clusterId ?? undefined)
  const mappedKey = owner?.clusterId ? owner.prototype?.key : undefined
  const { data, error } = useApi('hosts.list', { clusterId })
  const rows = useMemo(
    () =>
      mappedKey
        ? data?.filter(({ components }) => components.some((key) => `${key}.`.startsWith(`${mappedKey}.`)))
        : data?.filter((host) => providerId === undefined || host.providerId === providerId),
    [data, mappedKey, providerId],
  )
  const [adding, addDialog] = useDisclosure()
  const [openId, setOpenId] = useState<number>()
  const open = rows?.find(({ id }) => id === openId)
  const nextStep = mappedKey ? (
    <Button component={Link} to={objectPath({ id: clusterId!, type: 'cluster' }, 'mapping')}>
      Edit the mapping
    </Button>
  ) : (
    <Button onClick={addDialog.open}>Add hosts</Button>
  )
  return (
    <WithDetail detail={open && <HostPane key={open.id} host={open} onClose={() => setOpenId(undefined)} />}>
      <DataTable
        label="Hosts"
        rows={rows}
        error={error}
        columns={clusterId ? memberColumns : estateColumns}
        rowKey={({ id }) => id}
        onOpen={({ id }) => setOpenId(id)}
        activeKey={openId}
        toolbar={rows?.length ? nextStep : undefined}
        bulkActions={(hosts) => <BulkCommands hosts={hosts} />}
        empty={
          <EmptyState
            icon={IconServer}
            title={mappedKey ? 'Not mapped to any host' : 'No hosts yet'}
            text={!mappedKey && 'Type a name, paste a list, or give a range such as db[01:20].'}
          >
            {nextStep}
          </EmptyState>
        }
      />
      {adding && <AddHostsDialog clusterId={clusterId} providerId={providerId} onClose={addDialog.close} />}
    </WithDetail>
  )
}
