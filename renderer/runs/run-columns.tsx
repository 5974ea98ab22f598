import type { Run } from '../../shared/run.ts'
import type { Column } from '../ui/data-table.tsx'
import { Ago, Elapsed } from '../ui/time.tsx'
import { RunStatus } from './run-status.tsx'

/** None has a `value`: the console pages and searches runs, and sorting one page would mislead. */
export const runColumns: Column<Run>[] = [
  {
    header: 'Run',
    width: '3fr',
    cell: (run) => (
      <>
        <span className="truncate" title={run.title}>
          {run.title}
        </span>
        <span className="muted">#{run.id}</span>
      </>
    ),
  },
  { header: 'Status', width: 180, cell: (run) => <RunStatus run={run} /> },
  { header: 'Cluster', width: '1.5fr', cell: (run) => run.clusterName },
  {
    header: 'Steps',
    width: 100,
    align: 'right',
    cell: (run) => (run.endedAt === null ? `${run.stepsEnded} of ${run.stepCount}` : run.stepCount),
  },
  { header: 'Duration', width: 112, align: 'right', cell: (run) => <Elapsed from={run.startedAt} to={run.endedAt} /> },
  {
    header: 'Launched',
    width: 120,
    align: 'right',
    cell: (run) => (
      <span className="muted">
        <Ago at={run.createdAt} />
      </span>
    ),
  },
]
