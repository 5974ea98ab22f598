import type { Plan } from '../../shared/plan.ts'
import { Refusal } from '../../shared/problem.ts'
import type { RunLimits } from '../../shared/run.ts'
import { closeSsh } from '../ansible/ssh/masters.ts'
import { runKinds } from '../planning/kinds.ts'
import type { RunKinds } from '../planning/run-kind.ts'
import type { Store } from '../store/store.ts'
import type { Launcher } from './child-run.ts'
import { launch, propose, type PlanChoices, type RunRequest } from './launch.ts'
import { writeLimits } from './limits.ts'
import { recoverRuns } from './recovery.ts'
import { resumptionOf } from './resumption.ts'
import { createScheduler, type Liveness } from './scheduler.ts'

/** Owns the runs that are under way in this process. */
export interface Runner extends Launcher {
  preview: (request: RunRequest, choices?: PlanChoices) => Promise<{ plan: Plan; fingerprint: string; reach: string }>
  liveness: (runId: number) => Liveness
  /** Starts the jobs that a change to nodes or instance groups has made room for. */
  advance: () => void
  setLimits: (limits: RunLimits) => void
  /** Stops every run, or suspends it if it only waits for a reboot, and resolves once their processes are gone. */
  close: () => Promise<void>
  /** Resolves when no run is under way. */
  idle: () => Promise<void>
}

export async function createRunner(store: Store, kinds: RunKinds = runKinds): Promise<Runner> {
  const scheduler = createScheduler(store, () => runner)
  let closing = false

  async function idle(): Promise<void> {
    while (scheduler.runIds().length > 0) await Promise.all(scheduler.runIds().map(scheduler.ended))
  }

  const runner: Runner = {
    async preview(request, choices) {
      const { plan, fingerprint, reach } = await propose(store, kinds, request, choices)
      return { plan, fingerprint, reach }
    },
    async launch(request, options) {
      const proposal = await propose(store, kinds, request, options)
      if (closing) throw new Refusal('unavailable', 'The console is closing, so the run was not launched.')
      const launched = launch(store, proposal, options)
      scheduler.add(launched)
      return launched.run.id
    },
    cancel(runId) {
      if (!scheduler.runIds().includes(runId)) throw new Refusal('conflict', `Run ${runId} has already ended.`)
      scheduler.stop([runId], {
        status: 'cancelled',
        reason: 'Cancelled. A command already sent may still finish on its host.',
      })
    },
    ended: scheduler.ended,
    liveness: scheduler.liveness,
    advance: scheduler.advance,
    setLimits(limits) {
      writeLimits(store, limits)
      scheduler.advance()
    },
    async close() {
      closing = true
      scheduler.suspend()
      scheduler.stop(scheduler.runIds(), { status: 'interrupted', reason: 'Windlass was closed during the run.' })
      await idle()
      scheduler.close()
      await closeSsh(store)
    },
    runIds: scheduler.runIds,
    idle,
  }
  // Last, since a resumed run starts its job at once, and jobs are handed the runner.
  for (const run of await recoverRuns(store, kinds)) {
    const resumed = resumptionOf(run)
    if (resumed) scheduler.add(resumed)
    else scheduler.recordEnd(run, { status: 'interrupted', reason: 'Windlass stopped unexpectedly during the run.' })
  }
  return runner
}
