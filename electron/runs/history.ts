import { and, count, desc, eq, getTableColumns, inArray, sql, type SQL } from 'drizzle-orm'
import type { Plan } from '../../shared/plan.ts'
import { Refusal } from '../../shared/problem.ts'
import type { Run, StepProgress } from '../../shared/run.ts'
import type { RunStatus } from '../../shared/status.ts'
import { jobs, runDocuments, runs, runSteps, type JobRow } from '../store/schema/runs.ts'
import { objects } from '../store/schema/topology.ts'
import type { Store } from '../store/store.ts'
import type { Liveness } from './scheduler.ts'

type LivenessOf = (runId: number) => Liveness

export interface RunFilter {
  clusterId?: number
  objectId?: number
  statuses?: RunStatus[]
  search?: string
  offset: number
  limit: number
}

function noSuchRun(runId: number): never {
  throw new Refusal('not-found', `There is no run ${runId}.`)
}

function selectRuns(store: Store, livenessOf: LivenessOf, where: SQL | undefined, limit = 1, offset = 0): Run[] {
  return store.db
    .select({ ...getTableColumns(runs), clusterName: objects.name })
    .from(runs)
    .leftJoin(objects, eq(objects.id, runs.clusterId))
    .where(where)
    .orderBy(desc(runs.id))
    .limit(limit)
    .offset(offset)
    .all()
    .map((row) => ({ ...row, cancelling: false, waitingFor: null, ...livenessOf(row.id).run }))
}

export function listRuns(store: Store, livenessOf: LivenessOf, filter: RunFilter): { runs: Run[]; total: number } {
  const { clusterId, objectId, statuses, search, offset, limit } = filter
  const where = and(
    clusterId ? eq(runs.clusterId, clusterId) : undefined,
    objectId ? eq(runs.objectId, objectId) : undefined,
    statuses && inArray(runs.status, statuses),
    search ? sql`instr(lower(${runs.title}), lower(${search}))` : undefined,
  )
  const { items, total } = latestRuns(store, livenessOf, where, limit, offset)
  return { runs: items, total }
}

export function latestRuns(
  store: Store,
  livenessOf: LivenessOf,
  where: SQL | undefined,
  limit: number,
  offset = 0,
): { items: Run[]; total: number } {
  const { total } = store.db.select({ total: count() }).from(runs).where(where).get()!
  return { items: selectRuns(store, livenessOf, where, limit, offset), total }
}

export function getRun(store: Store, livenessOf: LivenessOf, runId: number): Run {
  return selectRuns(store, livenessOf, eq(runs.id, runId))[0] ?? noSuchRun(runId)
}

export function planOf(store: Store, runId: number): Plan {
  const row = store.db.select({ plan: runDocuments.plan }).from(runDocuments).where(eq(runDocuments.runId, runId)).get()
  return row?.plan ?? noSuchRun(runId)
}

export function stepsOf(store: Store, livenessOf: LivenessOf, runId: number): StepProgress[] {
  getRun(store, livenessOf, runId)
  const jobsByStep = Map.groupBy(store.db.select().from(jobs).where(eq(jobs.runId, runId)).all(), (job) => job.stepId)
  const recorded = store.db.select().from(runSteps).where(eq(runSteps.runId, runId)).all()
  const notStarted = { status: 'queued' as const, startedAt: null, endedAt: null, reason: null, jobs: [] }
  const waits = new Map(livenessOf(runId).waitingSteps.map(({ stepId, waitingFor }) => [stepId, waitingFor]))
  const started = new Set(recorded.map(({ stepId }) => stepId))
  return [
    ...recorded.map((step) => ({
      ...step,
      waitingFor: waits.get(step.stepId) ?? null,
      jobs: jobsByStep.get(step.stepId) ?? [],
    })),
    ...[...waits].flatMap(([stepId, waitingFor]) => (started.has(stepId) ? [] : { stepId, waitingFor, ...notStarted })),
  ]
}

export function getJob(store: Store, jobId: number): JobRow {
  const job = store.db.select().from(jobs).where(eq(jobs.id, jobId)).get()
  if (!job) throw new Refusal('not-found', `There is no job ${jobId}.`)
  return job
}
