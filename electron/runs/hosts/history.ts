import { and, desc, eq, inArray, isNotNull, sql } from 'drizzle-orm'
import type { ConnectionTest } from '../../../shared/connection.ts'
import type { HostRun } from '../../../shared/contract/host-records.ts'
import type { Output } from '../../../shared/contract/index.ts'
import { failingStatuses, type TaskStatus } from '../../../shared/status.ts'
import { hostResults, lastResults } from '../../store/schema/host-records.ts'
import { jobs, runs } from '../../store/schema/runs.ts'
import { objects } from '../../store/schema/topology.ts'
import { isAmong } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'

const MOST_RUNS = 1000
const WORST_FIRST: TaskStatus[] = ['unreachable', 'failed', 'interrupted', 'changed', 'ok']

export function worseOf(statuses: readonly TaskStatus[]): TaskStatus {
  return WORST_FIRST.find((status) => statuses.includes(status)) ?? 'skipped'
}

export function historyOf(store: Store, hostId: number): HostRun[] {
  return store.db
    .select({
      runId: runs.id,
      title: runs.title,
      at: runs.createdAt,
      status: sql`json_group_array(${hostResults.status})`.mapWith((json: string) => worseOf(JSON.parse(json))),
    })
    .from(hostResults)
    .innerJoin(jobs, eq(jobs.id, hostResults.jobId))
    .innerJoin(runs, eq(runs.id, jobs.runId))
    .where(eq(hostResults.hostId, hostId))
    .groupBy(runs.id)
    .orderBy(desc(runs.id))
    .limit(MOST_RUNS)
    .all()
}

/** A host that has answered a connection test no longer counts as unreachable. Its history stays. */
export function noteReached(store: Store, tests: readonly ConnectionTest[]): void {
  const reached = tests.flatMap(({ hostId, status }) => (status === 'ok' ? hostId : []))
  store.db
    .delete(lastResults)
    .where(and(isAmong(lastResults.hostId, reached), eq(lastResults.status, 'unreachable')))
    .run()
}

export function outputsOf(
  store: Store,
  { jobId, search, limit }: { jobId: number; search: string; limit: number },
): Output<'hosts.outputs'> {
  const { status, output } = hostResults
  const rows = store.db
    .select({
      id: objects.id,
      name: objects.name,
      status,
      output: sql<string>`${output}`,
      total: sql<number>`count(*) over ()`,
    })
    .from(hostResults)
    .innerJoin(objects, eq(objects.id, hostResults.hostId))
    .where(
      and(
        eq(hostResults.jobId, jobId),
        isNotNull(output),
        sql`instr(lower(${objects.name} || ' ' || ${output}), lower(${search}))`,
      ),
    )
    .orderBy(desc(inArray(status, failingStatuses)), objects.name)
    .limit(limit)
    .all()
  return { hosts: rows, total: rows[0]?.total ?? 0 }
}
