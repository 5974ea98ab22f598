import { eq } from 'drizzle-orm'
import type { Plan } from '../../../shared/plan.ts'
import { Refusal } from '../../../shared/problem.ts'
import { resumableStatuses, type ResumeRequest } from '../../../shared/resume.ts'
import type { Earlier } from '../../planning/run-kind.ts'
import { runDocuments, runs, type RunRow } from '../../store/schema/runs.ts'
import type { Store } from '../../store/store.ts'
import { carryOver, counterparts } from './carry-over.ts'
import { pastSteps } from './past-steps.ts'

/** What a resume adds to the planning of the request that it repeats. */
export interface Resume {
  request: { kind: string }
  earlier: Earlier<unknown>
  carryOver: (plan: Plan) => Plan
  /** The operator had agreed to split steps among instance groups. */
  split: boolean
}

export function requireResumable(store: Store, runId: number): RunRow {
  const run = store.db.select().from(runs).where(eq(runs.id, runId)).get()
  if (!run) throw new Refusal('not-found', `There is no run ${runId}.`)
  if (run.check) throw new Refusal('invalid', `Run ${runId} was a check, so there is nothing to resume.`)
  if (run.status === 'success') throw new Refusal('invalid', `Run ${runId} succeeded, so there is nothing to resume.`)
  if (!resumableStatuses.includes(run.status)) throw new Refusal('conflict', `Run ${runId} has not ended yet.`)
  if (run.resumedAs !== null)
    throw new Refusal(
      'conflict',
      `Run ${runId} has already been resumed, as run ${run.resumedAs}. Go on from that one.`,
    )
  return run
}

export function isResume(request: { kind: string }): request is ResumeRequest {
  return request.kind === 'resume'
}

export function readResume(store: Store, given: ResumeRequest): Resume {
  const { runId, vaultPasswords, failedHosts = false } = given
  const run = requireResumable(store, runId)
  const { plan, request, state } = store.db.select().from(runDocuments).where(eq(runDocuments.runId, runId)).get()!
  const past = pastSteps(store, plan, given)
  return {
    request: { ...store.unseal<{ kind: string }>(request), ...(vaultPasswords && { vaultPasswords }) },
    earlier: {
      run,
      plan,
      state: store.unseal(state),
      areSettled: (steps) => counterparts(past, steps).map((each) => each?.settled !== undefined),
    },
    carryOver: (fresh) => carryOver(fresh, runId, past, failedHosts),
    split: plan.steps.some(({ buckets }) => buckets.length > 1),
  }
}

/** The run itself, or the last of those that resumed it in turn. */
export function latestOf(store: Store, runId: number): RunRow {
  const run = store.db.select().from(runs).where(eq(runs.id, runId)).get()!
  return run.resumedAs === null ? run : latestOf(store, run.resumedAs)
}
