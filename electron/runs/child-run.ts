import { eq } from 'drizzle-orm'
import { aborted } from 'node:util'
import type { Step } from '../../shared/plan.ts'
import { explainFailure, toResult } from '../../shared/problem.ts'
import { resumableStatuses, type ResumeRequest } from '../../shared/resume.ts'
import { audit } from '../access/audit.ts'
import { requireLauncher, requireOwner } from '../access/owners.ts'
import type { Work } from '../planning/run-kind.ts'
import { jobs, runs } from '../store/schema/runs.ts'
import type { Outcome } from './journal.ts'
import type { LaunchOptions, RunRequest } from './launch.ts'
import type { JobLog } from './logs/job-log.ts'
import { latestOf } from './resume/plan-resume.ts'
import type { StoredRun } from './stored-run.ts'

/** What a run needs of the runner in order to have children. */
export interface Launcher {
  /** Resolves to the run's id as soon as it is stored. */
  launch: (request: RunRequest, options: LaunchOptions) => Promise<number>
  /** Returns at once. The run ends when its processes are gone. */
  cancel: (runId: number) => void
  ended: (runId: number) => Promise<void>
  /** The runs under way. */
  runIds: () => number[]
}

type ChildWork = Extract<Work, { type: 'run' }>

interface Parent {
  run: StoredRun
  step: Step
  jobId: number
  launcher: Launcher
  log: JobLog
  signal: AbortSignal
}

async function launchChild(
  { target, ownerId, launcherId }: ChildWork,
  { run, step, launcher }: Parent,
): Promise<number> {
  const options = {
    operator: requireLauncher(run.store, launcherId),
    owner: requireOwner(run.store, { name: run.plan.title, ownerId }),
    split: target.split,
    check: run.plan.check,
  }
  if (!step.resumesChild) return launcher.launch(target.request, options)
  const { id: runId, status } = latestOf(run.store, step.resumesChild.runId)
  // An operator may have resumed the child by itself.
  if (!resumableStatuses.includes(status)) return runId
  const request: ResumeRequest = { kind: 'resume', runId, failedHosts: step.resumesChild.failedHosts }
  return launcher.launch(request, options)
}

async function follow(childId: number, { run, launcher, signal }: Parent): Promise<Outcome> {
  await Promise.race([launcher.ended(childId), aborted(signal, run)])
  if (launcher.runIds().includes(childId)) launcher.cancel(childId)
  await launcher.ended(childId)
  const { status, reason } = run.store.db.select().from(runs).where(eq(runs.id, childId)).get()!
  if (status === 'success') return { status, reason: null }
  if (signal.aborted) return { status: 'cancelled', reason: null }
  return { status: 'failed', reason: `Run ${childId} did not succeed. ${reason ?? ''}`.trim() }
}

/** Launches a run of its own for a step, and ends as that run does. */
export async function runChild(work: ChildWork, parent: Parent): Promise<Outcome> {
  const { run, step, jobId, log } = parent
  const { store } = run
  const launched = await toResult(() => launchChild(work, parent))
  if (!launched.ok) {
    parent.signal.throwIfAborted()
    const reason = explainFailure(launched.error)
    const { operator } = store.db.select().from(runs).where(eq(runs.id, run.id)).get()!
    audit(store, { operator, action: 'runs.launch', subject: `${step.title}, a node of run ${run.id}` }, reason)
    return { status: 'failed', reason, failsRun: true }
  }
  store.db.update(jobs).set({ childRunId: launched.value }).where(eq(jobs.id, jobId)).run()
  log.writeLines([`Launched run ${launched.value}.`])
  return follow(launched.value, parent)
}
