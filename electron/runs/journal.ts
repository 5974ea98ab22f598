import { and, eq, sql } from 'drizzle-orm'
import type { Step } from '../../shared/plan.ts'
import { messageOf } from '../../shared/problem.ts'
import type { JobStatus, RunStatus } from '../../shared/status.ts'
import { jobs, runs, runSteps } from '../store/schema/runs.ts'
import { rowsOf } from '../store/sets.ts'
import { withoutAskedPasswords } from './asked-passwords.ts'
import type { Seat } from './capacity.ts'
import type { StoredRun } from './stored-run.ts'

// Everything that a run writes about its own progress.

export interface Outcome {
  status: JobStatus
  reason: string | null
  /** The run fails even if an edge handles the failure. */
  failsRun?: boolean
}

export interface RunOutcome {
  status: RunStatus
  reason: string | null
  failedStep?: Step
}

function countEnded({ store, id }: StoredRun, steps: number, withoutHosts = 0): void {
  store.db
    .update(runs)
    .set({
      stepsEnded: sql`${runs.stepsEnded} + ${steps}`,
      stepsWithoutHosts: sql`${runs.stepsWithoutHosts} + ${withoutHosts}`,
    })
    .where(eq(runs.id, id))
    .run()
}

export function recordStepStart({ store, id }: StoredRun, step: Step): void {
  const startedAt = Date.now()
  store.db
    .update(runs)
    .set({ status: 'running', startedAt })
    .where(and(eq(runs.id, id), eq(runs.status, 'queued')))
    .run()
  store.db.insert(runSteps).values({ runId: id, stepId: step.id, status: 'running', startedAt }).run()
}

export function recordJobStart({ store, id }: StoredRun, step: Step, seat: Seat): number {
  return store.db
    .insert(jobs)
    .values({ ...seat, node: seat.node?.name, runId: id, stepId: step.id, status: 'running' })
    .returning()
    .get().id
}

export function recordJobEnd({ store }: StoredRun, jobId: number, status: JobStatus): void {
  store.db.update(jobs).set({ status }).where(eq(jobs.id, jobId)).run()
}

export function recordStepEnd(run: StoredRun, step: Step, { status, reason }: Outcome): void {
  run.store.db
    .update(runSteps)
    .set({ status, reason, endedAt: Date.now() })
    .where(and(eq(runSteps.runId, run.id), eq(runSteps.stepId, step.id)))
    .run()
  countEnded(run, 1, status === 'no-hosts' ? 1 : 0)
}

export function recordSkipped(run: StoredRun, steps: readonly Step[], reason: string): void {
  if (steps.length === 0) return
  // SQLite needs the `where` to tell the conflict clause from a join's.
  const { changes } = run.store.db.run(sql`
    insert into ${runSteps} (run_id, step_id, status, reason)
    select ${run.id}, value, 'skipped', ${reason} from ${rowsOf(steps.map((step) => step.id))} where true
    on conflict do nothing`)
  countEnded(run, changes)
}

/** The disk, not the code, is at fault, so the same write may succeed later. */
function isStorageFault(error: unknown): boolean {
  return error instanceof Error && 'code' in error && /^SQLITE_(FULL|IOERR|READONLY|BUSY)/.test(String(error.code))
}

/** If the kind cannot apply an outcome, the run fails, and the kind is told that too so that it releases its locks. */
function tellKind(run: StoredRun, outcome: RunOutcome): RunOutcome & { notes: string[] } {
  try {
    return { ...outcome, notes: run.transaction(() => run.kind.ended?.(run, outcome.status, outcome.failedStep)) ?? [] }
  } catch (error) {
    if (isStorageFault(error)) throw error
    const trouble = `The result of the run could not be applied: ${messageOf(error)}`
    if (outcome.status !== 'success') return { ...outcome, notes: [trouble] }
    return tellKind(run, { status: 'failed', reason: trouble })
  }
}

/** Also closes whatever of the run is still recorded as under way. Throws only if nothing can be written. */
export function recordRunEnd(run: StoredRun, outcome: RunOutcome): void {
  const { db } = run.store
  run.transaction(() => {
    const { status, reason, notes } = tellKind(run, outcome)
    run.saveState(withoutAskedPasswords(run.state))
    const endedAt = Date.now()
    const cutOff = status === 'failed' ? 'failed' : 'interrupted'
    db.update(jobs)
      .set({ status: cutOff })
      .where(and(eq(jobs.runId, run.id), eq(jobs.status, 'running')))
      .run()
    db.update(runSteps)
      .set({ status: cutOff, reason, endedAt })
      .where(and(eq(runSteps.runId, run.id), eq(runSteps.status, 'running')))
      .run()
    recordSkipped(run, run.plan.steps, 'The run stopped before its turn.')
    db.update(runs).set({ status, reason, notes, endedAt, stepsEnded: runs.stepCount }).where(eq(runs.id, run.id)).run()
  })
}
