import { canBeChecked } from '../../shared/check.ts'
import { LOCAL } from '../../shared/nodes.ts'
import { explainFailure, Refusal, toFailure } from '../../shared/problem.ts'
import { hasFailed } from '../../shared/status.ts'
import { counted } from '../../shared/words.ts'
import type { Announcer } from './announcer.ts'
import type { Part, Seat } from './capacity.ts'
import type { Launcher } from './child-run.ts'
import { execute, timerDelay, type Execution } from './executors.ts'
import { createJobFolder } from '../ansible/job-folder.ts'
import { checkWork, NOT_CHECKED } from './check/check-work.ts'
import type { Outcome } from './journal.ts'
import { openJobLog } from './logs/job-log.ts'
import type { StoredRun } from './stored-run.ts'

export interface JobOrder extends Part {
  run: StoredRun
  jobId: number
  launcher: Launcher
  seat: Seat
  /** Its `reason` is the `Outcome` of a job that it stops. */
  stopped: AbortSignal
  announce: Announcer['announce']
}

function failureOf(error: unknown): Outcome {
  return { status: 'failed', reason: explainFailure(toFailure(error)) }
}

async function prepareAndExecute({ step, bucket, jobId }: JobOrder, execution: Execution): Promise<Outcome> {
  const { run, folder, seat, signal } = execution
  if (run.plan.check && !canBeChecked(step)) return NOT_CHECKED
  try {
    if (seat.instanceGroup !== LOCAL && !seat.node)
      throw new Refusal('not-found', `The instance group “${seat.instanceGroup}” was deleted after the launch.`)
    const work = await run.kind.prepare(run, step, { id: jobId, privateDir: folder.privateDir, bucket })
    signal.throwIfAborted()
    const outcome = await (run.plan.check ? checkWork : execute)(work, execution)
    return outcome.status === 'cancelled' ? signal.reason : outcome
  } catch (error) {
    return signal.aborted ? signal.reason : failureOf(error)
  }
}

async function withinTimeout(
  { step, stopped }: JobOrder,
  work: (signal: AbortSignal) => Promise<Outcome>,
): Promise<Outcome> {
  const seconds = step.timeoutSeconds
  // A signal for each job, as Node warns of a leak when many listen to one.
  if (seconds === null) return work(AbortSignal.any([stopped]))
  const overdue = new AbortController()
  const timedOut: Outcome = { status: 'failed', reason: `Timed out after ${counted(seconds, 'second')}.` }
  const timer = setTimeout(() => overdue.abort(timedOut), timerDelay(seconds))
  return work(AbortSignal.any([stopped, overdue.signal])).finally(() => clearTimeout(timer))
}

async function runLogged(order: JobOrder, folder: Execution['folder']): Promise<Outcome> {
  const { run, step, bucket, jobId, seat, announce } = order
  const log = openJobLog(run.store, { id: jobId, runId: run.id }, announce)
  try {
    const outcome = await withinTimeout(order, (signal) =>
      prepareAndExecute(order, { run, jobId, launcher: order.launcher, step, bucket, log, folder, seat, signal }),
    )
    if (outcome.reason !== null) log.writeLines([outcome.reason])
    if (hasFailed(outcome.status) && step.onFailure === 'ignore')
      log.writeLines(['This step may fail, so the run goes on.'])
    return outcome
  } finally {
    log.close()
  }
}

/** Never rejects: whatever goes wrong, a full disk included, is the reason of a failed job. */
export async function runJob(order: JobOrder): Promise<Outcome> {
  try {
    const folder = createJobFolder(order.run.store.dataDir, order.jobId)
    return await runLogged(order, folder).finally(folder.remove)
  } catch (error) {
    return failureOf(error)
  }
}
