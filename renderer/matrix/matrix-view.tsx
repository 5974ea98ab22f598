import { SegmentedControl } from '@mantine/core'
import { IconFilterOff, IconTable } from '@tabler/icons-react'
import { useDeferredValue, useState, type ReactNode } from 'react'
import type { LogTask } from '../../shared/log.ts'
import type { TaskStatus } from '../../shared/status.ts'
import { counted } from '../../shared/words.ts'
import { useApi } from '../ui/api.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { FilterInput } from '../ui/filter-input.tsx'
import { Pending } from '../ui/loaded.tsx'
import { MatrixGrid } from './matrix-grid.tsx'

const HOSTS_SHOWN: Record<string, TaskStatus[] | undefined> = {
  All: undefined,
  Failed: ['failed', 'unreachable'],
  Changed: ['changed'],
  Running: ['running'],
}

/** A job's results, host by task. Hosts that failed come first, and a result leads to its lines of the log. */
export function MatrixView({ jobId, onShow }: { jobId: number; onShow: (row: number) => void }): ReactNode {
  const [search, setSearch] = useState('')
  const [shown, setShown] = useState('All')
  const [pointed, setPointed] = useState<LogTask>()
  const filter = { jobId, search: useDeferredValue(search), statuses: HOSTS_SHOWN[shown] }
  const tasks = useApi('logs.tasks', { jobId })
  const { data, error } = useApi('logs.matrix', { ...filter, limit: 1 }, { keepPrevious: true })
  if (!tasks.data || !data) return <Pending error={tasks.error ?? error} />
  if (tasks.data.length === 0)
    return <EmptyState icon={IconTable} title="No task has run in this job" text="The log has all that it printed." />
  return (
    <div className="fill">
      <div className="toolbar">
        <FilterInput label="Filter hosts" value={search} onChange={setSearch} />
        <SegmentedControl aria-label="Hosts shown" data={Object.keys(HOSTS_SHOWN)} value={shown} onChange={setShown} />
        <span className="muted truncate">
          {counted(data.total, 'host')} ·{' '}
          {pointed
            ? `Task ${tasks.data.findIndex(({ position }) => position === pointed.position) + 1}: ${pointed.name}`
            : counted(tasks.data.length, 'task')}
        </span>
      </div>
      {data.total === 0 ? (
        <EmptyState icon={IconFilterOff} title="No host matches" />
      ) : (
        <MatrixGrid filter={filter} hostCount={data.total} tasks={tasks.data} onShow={onShow} onPoint={setPointed} />
      )}
    </div>
  )
}
