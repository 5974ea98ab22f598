import type { Step } from '../../shared/plan.ts'
import { messageOf } from '../../shared/problem.ts'
import type { Announcer } from './announcer.ts'
import type { Demand } from './capacity.ts'
import { runJob } from './job.ts'
import {
  recordJobEnd,
  recordJobStart,
  recordSkipped,
  recordStepEnd,
  recordStepStart,
  type Outcome,
  type RunOutcome,
} from './journal.ts'
import type { Launched } from './launch.ts'

export interface Stop {
  status: 'cancelled' | 'interrupted'
  reason: string
}

/** A run that is under way: its walk, joined to real jobs and to the journal. No method throws. */
export interface LiveRun extends Launched {
  demand: () => Demand
  /** Passes every noop whose turn has come, in one transaction and with no job. */
  passNoops: () => void
  start: (step: Step, forks: number) => void
  stop: (stop: Stop) => void
  isStopping: () => boolean
  /** Undefined until every step has ended and every process is gone. */
  outcome: () => RunOutcome | undefined
}

export function createLiveRun(launched: Launched, { announce }: Announcer, onStepEnd: () => void): LiveRun {
  const { run, walk } = launched
  const forksByStep = new Map<Step, number>()
  const stopper = new AbortController()
  const reasons = new Map<Step, string | null>()
  /** A stop that comes too late to prevent anything leaves the run its own result. */
  let cutShort = false
  let fault: string | undefined

  /** A run whose progress cannot be recorded starts nothing more, and fails once its jobs have ended. */
  function record<T>(work: () => T): T | undefined {
    announce({ topic: 'run', runId: run.id })
    try {
      return run.transaction(work)
    } catch (error) {
      fault ??= `The progress of the run could not be recorded: ${messageOf(error)}`
      walk.halt()
      return undefined
    }
  }

  /** A step whose result the kind cannot apply has failed. */
  function tellKind(step: Step, outcome: Outcome): Outcome {
    const { stepEnded } = run.kind
    if (!stepEnded) return outcome
    try {
      run.transaction(() => stepEnded(run, step, outcome.status))
      announce({ topic: 'estate' })
      return outcome
    } catch (error) {
      // Some errors, such as a full disk, end the enclosing transaction too.
      if (!run.store.db.$client.inTransaction) throw error
      return { status: 'failed', reason: `Its result could not be applied: ${messageOf(error)}` }
    }
  }

  function endStep(step: Step, reported: Outcome): void {
    const outcome = tellKind(step, reported)
    reasons.set(step, outcome.reason)
    cutShort ||= outcome === stopper.signal.reason
    recordStepEnd(run, step, outcome)
    const succeeded = outcome.status === 'success' || outcome.status === 'no-hosts'
    recordSkipped(
      run,
      walk.end(step, outcome.status),
      `“${step.title}” ${succeeded ? 'succeeded, and no edge leads here' : 'did not succeed'}.`,
    )
  }

  async function carryOut(step: Step, jobId: number, forks: number): Promise<void> {
    const outcome = await runJob({ run, step, jobId, forks, stopped: stopper.signal, announce })
    forksByStep.delete(step)
    record(() => {
      recordJobEnd(run, jobId, outcome.status)
      endStep(step, outcome)
    })
    announce({ topic: 'job', jobId })
    if (step.type === 'internal') announce({ topic: 'estate' })
    onStepEnd()
  }

  const nextNoop = (): Step | undefined => walk.ready().find((step) => step.type === 'noop')

  return {
    ...launched,
    demand: () => ({ ready: walk.ready(), forksInUse: [...forksByStep.values()].filter((forks) => forks > 0) }),
    passNoops() {
      if (!nextNoop()) return
      record(() => {
        for (let step = nextNoop(); step; step = nextNoop()) {
          walk.start(step)
          recordStepStart(run, step)
          endStep(step, { status: 'success', reason: null })
        }
      })
    },
    start(step, forks) {
      if (fault !== undefined) return
      walk.start(step)
      const jobId = record(() => {
        recordStepStart(run, step)
        return recordJobStart(run, step)
      })
      if (jobId === undefined) return
      forksByStep.set(step, forks)
      void carryOut(step, jobId, forks)
    },
    stop(stop) {
      stopper.abort(stop)
      const passedOver = walk.halt()
      cutShort ||= passedOver.length > 0
      record(() => recordSkipped(run, passedOver, 'The run stopped before its turn.'))
    },
    isStopping: () => stopper.signal.aborted,
    outcome() {
      if (forksByStep.size > 0 || (fault === undefined && !walk.isOver())) return undefined
      const failedStep = walk.failedStep()
      if (fault !== undefined) return { status: 'failed', reason: fault, failedStep }
      if (failedStep)
        return {
          status: 'failed',
          reason: `${failedStep.title}: ${reasons.get(failedStep) ?? 'It failed.'}`,
          failedStep,
        }
      return cutShort ? (stopper.signal.reason as Stop) : { status: 'success', reason: null }
    },
  }
}
