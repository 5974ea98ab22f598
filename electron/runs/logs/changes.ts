import { and, countDistinct, eq, isNotNull, min, sql, type SQL } from 'drizzle-orm'
import type { Output } from '../../../shared/contract/index.ts'
import { CHANGES_PER_PAGE } from '../../../shared/contract/reports.ts'
import { taskResults, tasks } from '../../store/schema/runs.ts'
import type { Store } from '../../store/store.ts'

function diffsOf(jobId: number): SQL | undefined {
  return and(eq(taskResults.jobId, jobId), isNotNull(taskResults.diff))
}

export function countChangedHosts(store: Store, jobId: number): number {
  return store.db
    .select({ hosts: countDistinct(taskResults.host) })
    .from(taskResults)
    .where(diffsOf(jobId))
    .get()!.hosts
}

/** In the order of the tasks. Hosts on which a task made the same difference come together. */
export function changesOf(store: Store, jobId: number, offset: number): Output<'reports.changes'> {
  const rows = store.db
    .select({
      task: tasks.name,
      diff: taskResults.diff,
      hosts: sql<string>`json_group_array(${taskResults.host} order by ${taskResults.host})`,
      total: sql<number>`count(*) over ()`,
    })
    .from(taskResults)
    .innerJoin(tasks, and(eq(tasks.jobId, taskResults.jobId), eq(tasks.position, taskResults.task)))
    .where(diffsOf(jobId))
    .groupBy(taskResults.task, taskResults.diff)
    .orderBy(taskResults.task, min(taskResults.host))
    .limit(CHANGES_PER_PAGE)
    .offset(offset)
    .all()
  return {
    changes: rows.map(({ task, diff, hosts }) => ({ task, diff: diff!, hosts: JSON.parse(hosts) as string[] })),
    total: rows[0]?.total ?? 0,
  }
}
