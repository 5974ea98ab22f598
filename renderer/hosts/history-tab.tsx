import { IconPlayerPlay } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { ObjectDetail } from '../../shared/contract/clusters.ts'
import type { HostRun } from '../../shared/contract/host-records.ts'
import { useApi } from '../ui/api.ts'
import { DataTable, type Column } from '../ui/data-table.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { runPath } from '../ui/paths.ts'
import { Status } from '../ui/status.tsx'
import { Ago } from '../ui/time.tsx'
import { CommandButton } from './ad-hoc-buttons.tsx'

const columns: Column<HostRun>[] = [
  { header: 'Run', value: ({ title, runId }) => `${title} #${runId}`, width: '1fr' },
  {
    header: 'Result on this host',
    value: ({ status }) => status,
    cell: ({ status }) => <Status status={status} />,
    width: 180,
  },
  { header: 'Launched', cell: ({ at }) => <Ago at={at} />, width: 120, align: 'right' },
]

export function HistoryTab({ object: { id } }: { object: ObjectDetail }): ReactNode {
  const { data, error } = useApi('hosts.history', { hostId: id })
  return (
    <DataTable
      label="History"
      rows={data}
      error={error}
      columns={columns}
      rowKey={({ runId }) => runId}
      rowLink={({ runId }) => runPath(runId)}
      empty={
        <EmptyState icon={IconPlayerPlay} title="No run has worked on this host">
          <CommandButton hostIds={[id]} />
        </EmptyState>
      }
    />
  )
}
