import { and, eq } from 'drizzle-orm'
import type { Step } from '../../shared/plan.ts'
import { hasFailed } from '../../shared/status.ts'
import { jobs, runDocuments, runSteps } from '../store/schema/runs.ts'
import type { Launched } from './launch.ts'
import type { StoredRun } from './stored-run.ts'
import { createWalk } from './walk.ts'

export interface Resumed extends Launched {
  /** The jobs to take up again, and why the earlier steps ended. */
  resumed: { jobIds: Map<Step, number>; reasons: Map<Step, string | null> }
}

/** A reboot stores its progress, and the hosts go on without the console. Any other work is lost with its process. */
export function outlastsConsole(underWay: readonly Step[]): boolean {
  return underWay.length > 0 && underWay.every(({ type }) => type === 'reboot')
}

function openJobs({ store, id }: StoredRun): Map<string, number> {
  const running = and(eq(jobs.runId, id), eq(jobs.status, 'running'))
  const rows = store.db.select().from(jobs).where(running).all()
  return new Map(rows.map((job) => [job.stepId, job.id]))
}

/** Walks a run that was cut off to where it stood, if it can go on from there. */
export function resumptionOf(run: StoredRun): Resumed | undefined {
  const { store, id, plan } = run
  const rows = store.db.select().from(runSteps).where(eq(runSteps.runId, id)).all()
  const byId = new Map(rows.map((row) => [row.stepId, row]))
  const started = plan.steps.flatMap((step) => {
    const row = byId.get(step.id)
    return row?.startedAt ? { ...row, step } : []
  })
  const underWay = started.filter(({ status }) => status === 'running').map(({ step }) => step)
  if (!outlastsConsole(underWay)) return undefined

  const walk = createWalk(plan)
  // A failure that halts the run is replayed last, as steps further down the plan may have started before it.
  const halting = new Set(started.filter(({ step, status }) => hasFailed(status) && step.onFailure === 'halt'))
  let passedOver = 0
  for (const row of started) {
    walk.start(row.step)
    if (row.status !== 'running' && !halting.has(row)) passedOver += walk.end(row.step, row.status).length
  }
  for (const { step, status } of halting) passedOver += walk.end(step, status).length
  // More steps were skipped than their edges explain, so the run was being cancelled.
  if (started.length + passedOver !== rows.length) return undefined

  const jobIds = openJobs(run)
  const document = store.db.select({ machines: runDocuments.machines }).from(runDocuments)
  return {
    run,
    walk,
    machines: document.where(eq(runDocuments.runId, id)).get()!.machines,
    resumed: {
      jobIds: new Map(underWay.map((step) => [step, jobIds.get(step.id)!])),
      reasons: new Map(started.map(({ step, reason }) => [step, reason])),
    },
  }
}
