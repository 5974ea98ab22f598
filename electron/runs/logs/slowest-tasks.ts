import { and, desc, eq, isNotNull, sql } from 'drizzle-orm'
import type { SlowTask } from '../../../shared/contract/timing.ts'
import { jobs, tasks } from '../../store/schema/runs.ts'
import type { Store } from '../../store/store.ts'

const MOST_LISTED = 50

export function slowestTasks(store: Store, runId: number): SlowTask[] {
  const milliseconds = sql<number>`${tasks.endedAt} - ${tasks.startedAt}`
  return store.db
    .select({ stepId: jobs.stepId, jobId: jobs.id, name: tasks.name, row: tasks.row, milliseconds })
    .from(jobs)
    .innerJoin(tasks, eq(tasks.jobId, jobs.id))
    .where(and(eq(jobs.runId, runId), isNotNull(tasks.endedAt)))
    .orderBy(desc(milliseconds))
    .limit(MOST_LISTED)
    .all()
}
