import { and, asc, desc, eq, inArray, min, sql, type SQL } from 'drizzle-orm'
import type { FailureGroup, LogTask, MatrixRow, RowSpan } from '../../../shared/log.ts'
import { mergeSpans } from '../../../shared/row-spans.ts'
import { failingStatuses, type TaskStatus } from '../../../shared/status.ts'
import { jobs, taskResults, tasks } from '../../store/schema/runs.ts'
import { isAmong } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'

const MOST_FAILURE_GROUPS = 200
const isFailing = inArray(taskResults.status, failingStatuses)
const ofItsTask = and(eq(tasks.jobId, taskResults.jobId), eq(tasks.position, taskResults.task))

export interface ResultFilter {
  jobId: number
  host?: string
  /** A part of the host's name. */
  search?: string
  statuses?: TaskStatus[]
}

function matching({ jobId, host, search, statuses }: ResultFilter): SQL | undefined {
  return and(
    eq(taskResults.jobId, jobId),
    host === undefined ? undefined : eq(taskResults.host, host),
    search ? sql`instr(lower(${taskResults.host}), lower(${search}))` : undefined,
    statuses && inArray(taskResults.status, statuses),
  )
}

export function tasksOf(store: Store, jobId: number): LogTask[] {
  return store.db.select().from(tasks).where(eq(tasks.jobId, jobId)).orderBy(tasks.position).all()
}

export function hostsWith(store: Store, filter: ResultFilter): string[] {
  const { host } = taskResults
  return store.db
    .selectDistinct({ host })
    .from(taskResults)
    .where(matching(filter))
    .orderBy(host)
    .all()
    .map((row) => row.host)
}

export function firstFailureOf(store: Store, jobId: number): number | null {
  const failures = matching({ jobId, statuses: failingStatuses })
  return store.db
    .select({ row: min(taskResults.row) })
    .from(taskResults)
    .where(failures)
    .get()!.row
}

export function spansOf(store: Store, filter: ResultFilter): RowSpan[] {
  const results = store.db
    .select({ spans: taskResults.spans, heading: tasks.row })
    .from(taskResults)
    .innerJoin(tasks, ofItsTask)
    .where(matching(filter))
    .all()
  const headings = [...new Set(results.map(({ heading }) => heading))].map((row): RowSpan => [row, row + 1])
  return mergeSpans([...headings, ...results.flatMap(({ spans }) => spans)])
}

export function matrixOf(
  store: Store,
  { offset, limit, ...filter }: ResultFilter & { offset: number; limit: number },
): { hosts: MatrixRow[]; total: number } {
  const failed = new Set(hostsWith(store, { jobId: filter.jobId, statuses: failingStatuses }))
  const all = hostsWith(store, filter).sort((left, right) => Number(failed.has(right)) - Number(failed.has(left)))
  const page = all.slice(offset, offset + limit)
  const { host, task, status, row, retries } = taskResults
  const cells = store.db
    .select({ host, task, status, row, retries })
    .from(taskResults)
    .where(and(eq(taskResults.jobId, filter.jobId), isAmong(host, page)))
    .orderBy(host, task)
    .all()
  const cellsByHost = Map.groupBy(cells, (cell) => cell.host)
  return { hosts: page.map((name) => ({ host: name, cells: cellsByHost.get(name) ?? [] })), total: all.length }
}

/** In the order of the jobs, and within a job the message that most hosts share first. */
export function failuresOf(store: Store, runId: number): FailureGroup[] {
  return store.db
    .select({
      jobId: jobs.id,
      stepId: jobs.stepId,
      task: tasks.name,
      status: taskResults.status,
      message: sql<string>`coalesce(${taskResults.message}, '')`,
      hosts: sql`json_group_array(${taskResults.host} order by ${taskResults.host})`.mapWith((json: string): string[] =>
        JSON.parse(json),
      ),
      row: sql<number>`min(${taskResults.row})`,
    })
    .from(jobs)
    .innerJoin(taskResults, eq(taskResults.jobId, jobs.id))
    .innerJoin(tasks, ofItsTask)
    .where(and(eq(jobs.runId, runId), isFailing))
    .groupBy(jobs.id, taskResults.task, taskResults.status, taskResults.message)
    .orderBy(asc(jobs.id), desc(sql`count(*)`), min(taskResults.row))
    .limit(MOST_FAILURE_GROUPS)
    .all()
}
