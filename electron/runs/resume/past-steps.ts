import { eq } from 'drizzle-orm'
import type { Plan, Step } from '../../../shared/plan.ts'
import { Refusal } from '../../../shared/problem.ts'
import type { ResumeRequest } from '../../../shared/resume.ts'
import { hasFailed } from '../../../shared/status.ts'
import { listed } from '../../../shared/words.ts'
import { jobs, runSteps } from '../../store/schema/runs.ts'
import type { Store } from '../../store/store.ts'
import type { PastStep } from './carry-over.ts'
import { readFinishedHosts } from './finished-hosts.ts'

function withSkips(past: PastStep[], { runId, skip = [] }: ResumeRequest): PastStep[] {
  const open = past.filter(({ step, settled }) => !settled && step.type !== 'noop').map(({ step }) => step)
  function find(name: string): Step {
    const byId = open.filter(({ id }) => id === name)
    const found = byId.length > 0 ? byId : open.filter(({ title }) => title === name)
    if (found.length === 1) return found[0]!
    const choice = `Choose from ${listed((found.length > 0 ? found : open).map(({ id }) => id))}.`
    const fault = found.length > 0 ? 'several unfinished steps' : 'no unfinished step'
    throw new Refusal('invalid', `Run ${runId} has ${fault} named ${name}. ${choice}`)
  }
  const reasons = new Map(skip.map(({ step, reason }) => [find(step), reason]))
  return past.map((each) => {
    const skipReason = reasons.get(each.step)
    return skipReason === undefined ? each : { ...each, settled: { runId: null, status: 'skipped', skipReason } }
  })
}

/** A failure that the run went on from, by its policy or along an edge, is as settled as a success. */
export function pastSteps(store: Store, { steps, edges }: Plan, request: ResumeRequest): PastStep[] {
  const { runId, failedHosts = false } = request
  const recorded = store.db.select().from(runSteps).where(eq(runSteps.runId, runId)).all()
  const rows = new Map(recorded.map((row) => [row.stepId, row]))
  const hasStarted = (stepId: string): boolean => Boolean(rows.get(stepId)?.startedAt)
  const handled = new Set(edges.filter(({ to, when }) => when !== 'success' && hasStarted(to)).map(({ from }) => from))
  const ran = store.db.select().from(jobs).where(eq(jobs.runId, runId)).all()
  const children = new Map(ran.map(({ stepId, childRunId }) => [stepId, childRunId]))
  const finished = readFinishedHosts(store, runId, failedHosts)

  function settledOf({ id, type, onFailure, settled, neverKept }: Step): Step['settled'] {
    if (settled) return { ...settled, runId: settled.runId ?? runId }
    const status = rows.get(id)?.status ?? 'skipped'
    // A node whose launch was refused fails its workflow, whatever its edges.
    const refused = type === 'run' && !children.get(id)
    const tolerated = hasFailed(status) && !refused && (onFailure === 'ignore' || handled.has(id))
    const done = type !== 'noop' && !neverKept && (status === 'success' || status === 'no-hosts' || tolerated)
    return done ? { runId, stepId: id, status } : undefined
  }

  const past = steps.map((step) => ({
    step,
    settled: settledOf(step),
    spared: step.neverKept ? [] : [...(step.spared ?? []), ...(finished.get(step.id) ?? [])],
    started: hasStarted(step.id) && !step.neverKept,
    childRunId: children.get(step.id) ?? step.resumesChild?.runId,
  }))
  return withSkips(past, request)
}
