import { IconPower } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { HostReboot, RebootPhase } from '../../shared/reboot.ts'
import { useApi } from '../ui/api.ts'
import { type Column, DataTable } from '../ui/data-table.tsx'
import { EmptyState } from '../ui/empty-state.tsx'
import { type AnyStatus, Status } from '../ui/status.tsx'
import { formatDuration } from '../ui/time-format.ts'
import { Elapsed, useNow } from '../ui/time.tsx'

interface Look {
  status: AnyStatus
  label: string
}

const LOOKS: Record<RebootPhase, Look> = {
  queued: { status: 'queued', label: 'Waiting its turn' },
  'going-down': { status: 'running', label: 'Going down' },
  down: { status: 'running', label: 'Down' },
  checking: { status: 'running', label: 'Checking health' },
  back: { status: 'success', label: 'Back' },
  failed: { status: 'failed', label: 'Failed' },
  unhealthy: { status: 'failed', label: 'Back, unhealthy' },
}

const isUnderWay = ({ phase }: HostReboot): boolean => LOOKS[phase].status === 'running'

function lookOf(row: HostReboot, isOver: boolean): Look {
  if (isOver && row.phase === 'queued') return { status: 'skipped', label: 'Not rebooted' }
  return isOver && isUnderWay(row) ? { status: 'cancelled', label: 'No longer watched' } : LOOKS[row.phase]
}

function TimeLeft({ deadline }: { deadline: number }): ReactNode {
  return <span className="muted">{formatDuration(Math.max(0, deadline - useNow(1000)))} left</span>
}

function columnsOf(isOver: boolean): Column<HostReboot>[] {
  const isAwaited = (row: HostReboot): boolean => !isOver && (row.phase === 'going-down' || row.phase === 'down')
  return [
    { header: 'Host', value: ({ host }) => host, mono: true },
    { header: 'Batch', value: ({ batch }) => batch, width: 70 },
    {
      header: 'State',
      value: (row) => lookOf(row, isOver).label,
      cell: (row) => <Status {...lookOf(row, isOver)} />,
      width: 170,
    },
    {
      header: 'Time',
      cell: (row) => (isAwaited(row) || row.endedAt !== null) && <Elapsed from={row.startedAt} to={row.endedAt} />,
      width: 90,
    },
    {
      header: 'Details',
      value: ({ trouble }) => trouble,
      cell: (row) =>
        isAwaited(row) ? (
          <TimeLeft deadline={row.deadline!} />
        ) : (
          <span className="truncate" title={row.trouble ?? undefined}>
            {row.trouble}
          </span>
        ),
      width: '3fr',
    },
  ]
}

/** Each host of a reboot step, as it goes down and comes back. */
export function RebootHosts({ jobId, isOver }: { jobId: number; isOver: boolean }): ReactNode {
  const { data, error } = useApi('reboots.hosts', { jobId })
  return (
    <DataTable
      label="Rebooted hosts"
      rows={data}
      error={error}
      columns={columnsOf(isOver)}
      rowKey={({ hostId }) => hostId}
      empty={<EmptyState icon={IconPower} title="No host was rebooted" text="The log says why." />}
    />
  )
}
