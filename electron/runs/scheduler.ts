import { messageOf } from '../../shared/problem.ts'
import type { Run } from '../../shared/run.ts'
import { readInstanceGroups } from '../ansible/remote/instance-groups.ts'
import { ansibleSettings } from '../ansible/settings.ts'
import type { Store } from '../store/store.ts'
import { createAnnouncer } from './announcer.ts'
import { admit, type Admission } from './capacity.ts'
import type { Launcher } from './child-run.ts'
import { recordRunEnd, type RunOutcome } from './journal.ts'
import type { Launched } from './launch.ts'
import { readLimits } from './limits.ts'
import { createLiveRun, type LiveRun, type Stop } from './live-run.ts'
import type { StoredRun } from './stored-run.ts'
import { createTurns, type Claimant } from './turns.ts'

const RETRY_MS = 2000

/** What is true of a run at this moment, and is not in the store. */
export interface Liveness {
  run: Partial<Run>
  /** What each step waits for whose turn has come. */
  waitingSteps: { stepId: string; waitingFor: string }[]
}

export interface Scheduler {
  add: (launched: Launched) => void
  /** Starts whatever can start now. */
  advance: () => void
  /** Lets go of the runs that the next console can take up. */
  suspend: () => void
  stop: (runIds: number[], stop: Stop) => void
  /** If the store cannot be written, tries again until it can. */
  recordEnd: (run: StoredRun, outcome: RunOutcome) => void
  liveness: (runId: number) => Liveness
  /** Resolves at once for a run that is not under way. */
  ended: (runId: number) => Promise<void>
  runIds: () => number[]
  close: () => void
}

interface Entry {
  live: LiveRun
  ended: PromiseWithResolvers<void>
  waits: Admission['waits']
}

function claimantOf(live: LiveRun): Claimant {
  const { id, plan, kind } = live.run
  return {
    id,
    title: plan.title,
    peers: kind.locksWithinCluster ? `cluster ${plan.clusterId}` : undefined,
    isWorking: () => live.demand().seats.length > 0,
  }
}

export function createScheduler(store: Store, launcher: () => Launcher): Scheduler {
  const announcer = createAnnouncer(store)
  const entries = new Map<number, Entry>()
  /** Runs that have ended while the store could not be written. */
  const unrecorded = new Map<number, { outcome: RunOutcome; retry: NodeJS.Timeout }>()

  const turns = createTurns()
  const blockerOf = ({ live }: Entry): string | undefined => turns.blockerOf(live.run.id)

  /** A step, of this run or of another, may have given a run's cluster more hosts. */
  function claimMachines({ live }: Entry): void {
    const { run } = live
    if (run.kind.machines && live.demand().ready.length > 0) turns.claim(claimantOf(live), run.kind.machines(run))
  }

  function recordEnd(run: StoredRun, outcome: RunOutcome): void {
    try {
      recordRunEnd(run, outcome)
      unrecorded.delete(run.id)
      announcer.announce({ topic: 'estate' })
    } catch (error) {
      const reason = outcome.reason ?? `The end of the run could not be recorded: ${messageOf(error)}`
      const failure: RunOutcome = {
        ...outcome,
        status: outcome.status === 'success' ? 'failed' : outcome.status,
        reason,
      }
      unrecorded.set(run.id, { outcome: failure, retry: setTimeout(recordEnd, RETRY_MS, run, failure).unref() })
    }
  }

  /** In the order of launch, so that a run sees the end of those that it waits for. */
  function settle(): void {
    for (const [runId, entry] of entries) {
      if (!blockerOf(entry)) entry.live.passNoops()
      const outcome = entry.live.outcome()
      if (!outcome) continue
      if (outcome.status !== 'running') recordEnd(entry.live.run, outcome)
      entries.delete(runId)
      turns.leave(runId)
      announcer.announce({ topic: 'run', runId })
      entry.ended.resolve()
    }
  }

  function advance(): void {
    settle()
    entries.forEach(claimMachines)
    const free = [...entries.values()].filter((entry) => !blockerOf(entry))
    if (free.length === 0) return
    const admissions = admit(
      free.map(({ live }) => live.demand()),
      { ...readLimits(store), forksPerJob: ansibleSettings(store).mostForks },
      readInstanceGroups(store),
    )
    for (const [index, entry] of free.entries()) {
      const { starts, waits } = admissions[index]!
      entry.waits = waits
      for (const { part, seat } of starts) entry.live.start(part, seat)
    }
    // A run whose start could not be recorded has no job whose end would bring us back here.
    if (free.some(({ live }) => live.outcome())) advance()
  }

  function liveness(runId: number): Liveness {
    const entry = entries.get(runId)
    if (!entry) {
      const outcome = unrecorded.get(runId)?.outcome
      return { run: outcome ? { status: outcome.status, reason: outcome.reason } : {}, waitingSteps: [] }
    }
    const { ready, seats } = entry.live.demand()
    const blocker = blockerOf(entry)
    const waitingSteps = [...new Set(ready.map(({ step }) => step))].flatMap((step) => {
      const waitingFor = blocker ?? entry.waits.get(step)
      return waitingFor === undefined ? [] : { stepId: step.id, waitingFor }
    })
    const waitingFor = seats.length > 0 ? null : (waitingSteps[0]?.waitingFor ?? null)
    return { run: { cancelling: entry.live.isStopping(), waitingFor }, waitingSteps }
  }

  return {
    add(launched) {
      const live = createLiveRun(launched, launcher(), announcer, advance)
      entries.set(live.run.id, { live, ended: Promise.withResolvers(), waits: new Map() })
      turns.claim(claimantOf(live), launched.machines)
      announcer.announce({ topic: 'estate' })
      advance()
    },
    advance,
    suspend: () => entries.forEach(({ live }) => live.suspend()),
    stop(runIds, stop) {
      for (const runId of runIds) entries.get(runId)?.live.stop(stop)
      advance()
    },
    recordEnd,
    liveness,
    ended: async (runId) => entries.get(runId)?.ended.promise,
    runIds: () => [...entries.keys()],
    close() {
      unrecorded.forEach(({ retry }) => clearTimeout(retry))
      announcer.flush()
    },
  }
}
