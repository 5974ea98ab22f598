import { LOCAL } from '../../shared/nodes.ts'
import type { Step } from '../../shared/plan.ts'
import { messageOf } from '../../shared/problem.ts'
import type { Announcer } from './announcer.ts'
import { partsOf, type Demand, type Part, type Seat } from './capacity.ts'
import type { Launcher } from './child-run.ts'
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
import { outcomeOfNoop } from './resume/record-resume.ts'
import { outlastsConsole, type Resumed } from './resumption.ts'
import { outcomeOfStep, type JobResult } from './step-outcome.ts'

export interface Stop {
  status: 'cancelled' | 'interrupted'
  reason: string
}

const SUSPENDED: Stop = {
  status: 'interrupted',
  reason: 'Windlass was closed. It resumes the reboot when it starts again.',
}

/** A step that has started, and ends when each of its parts has a result. */
interface OpenStep {
  waiting: Part[]
  results: JobResult[]
}

/** A run that is under way: its walk, joined to real jobs and to the journal. No method throws. */
export interface LiveRun extends Launched {
  demand: () => Demand
  /** Passes every noop whose turn has come, in one transaction and with no job. */
  passNoops: () => void
  start: (part: Part, seat: Seat) => void
  stop: (stop: Stop) => void
  /** Lets go of a run that the next console can take up, and records nothing more of it. Others are left alone. */
  suspend: () => void
  isStopping: () => boolean
  /** Undefined until every step has ended and every process is gone. A suspended run is left `running`. */
  outcome: () => RunOutcome | undefined
}

export function createLiveRun(
  launched: Launched & Partial<Resumed>,
  launcher: Launcher,
  { announce }: Announcer,
  onStepEnd: () => void,
): LiveRun {
  const { run, walk, resumed } = launched
  const openSteps = new Map<Step, OpenStep>()
  for (const step of resumed?.jobIds.keys() ?? []) openSteps.set(step, { waiting: partsOf(step), results: [] })
  const seatsByJob = new Map<number, Seat>()
  const stopper = new AbortController()
  const reasons = new Map<Step, string | null>(resumed?.reasons)
  const isSuspended = (): boolean => stopper.signal.reason === SUSPENDED
  /** A stop that comes too late to prevent anything leaves the run its own result. */
  let cutShort = false
  let fault: string | undefined
  let refusedStep: Step | undefined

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
    if (!stepEnded || step.settled) return outcome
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
    if (outcome.failsRun) refusedStep ??= step
    cutShort ||= outcome === stopper.signal.reason
    recordStepEnd(run, step, outcome)
    const succeeded = outcome.status === 'success' || outcome.status === 'no-hosts'
    recordSkipped(
      run,
      walk.end(step, outcome.status),
      `“${step.title}” ${succeeded ? 'succeeded, and no edge leads here' : 'did not succeed'}.`,
    )
  }

  function endPart(step: Step, result: JobResult): void {
    const { results } = openSteps.get(step)!
    if (results.push(result) < partsOf(step).length) return
    openSteps.delete(step)
    endStep(step, outcomeOfStep(results))
  }

  function openStep(step: Step): OpenStep {
    const open = { waiting: partsOf(step), results: [] }
    openSteps.set(step, open)
    walk.start(step)
    recordStepStart(run, step)
    return open
  }

  const waitingParts = (): Part[] => [...openSteps.values()].flatMap(({ waiting }) => waiting)

  async function carryOut({ step, bucket }: Part, jobId: number, seat: Seat): Promise<void> {
    const outcome = await runJob({ run, launcher, step, bucket, jobId, seat, stopped: stopper.signal, announce })
    seatsByJob.delete(jobId)
    if (isSuspended()) return onStepEnd()
    record(() => {
      recordJobEnd(run, jobId, outcome.status)
      endPart(step, { instanceGroup: seat.instanceGroup, outcome })
    })
    announce({ topic: 'job', jobId })
    if (step.type === 'internal') announce({ topic: 'estate' })
    onStepEnd()
  }

  const nextNoop = (): Step | undefined => walk.ready().find((step) => step.type === 'noop')

  return {
    ...launched,
    demand: () => ({
      ready: [...waitingParts(), ...walk.ready().flatMap(partsOf)],
      seats: [...seatsByJob.values()].filter(({ forks }) => forks > 0),
    }),
    passNoops() {
      if (!nextNoop()) return
      record(() => {
        for (let step = nextNoop(); step; step = nextNoop()) {
          walk.start(step)
          recordStepStart(run, step)
          endStep(step, outcomeOfNoop(run, step))
        }
      })
    },
    start(part, seat) {
      if (fault !== undefined) return
      const jobId = record(() => {
        const open = openSteps.get(part.step) ?? openStep(part.step)
        open.waiting = open.waiting.filter(({ bucket }) => bucket !== part.bucket)
        return resumed?.jobIds.get(part.step) ?? recordJobStart(run, part.step, seat)
      })
      if (jobId === undefined) return
      seatsByJob.set(jobId, seat)
      void carryOut(part, jobId, seat)
    },
    suspend() {
      if (stopper.signal.aborted || fault !== undefined || !outlastsConsole([...openSteps.keys()])) return
      stopper.abort(SUSPENDED)
      walk.halt()
      openSteps.clear()
    },
    stop(stop) {
      if (isSuspended()) return
      stopper.abort(stop)
      const passedOver = walk.halt()
      cutShort ||= passedOver.length > 0
      const unstarted = [...openSteps.values()].flatMap(({ waiting }) => waiting.splice(0))
      record(() => {
        recordSkipped(run, passedOver, 'The run stopped before its turn.')
        for (const { step, bucket } of unstarted)
          endPart(step, { instanceGroup: bucket?.instanceGroups[0] ?? LOCAL, outcome: stopper.signal.reason })
      })
    },
    isStopping: () => stopper.signal.aborted,
    outcome() {
      if (isSuspended()) return seatsByJob.size > 0 ? undefined : { status: 'running', reason: null }
      if (seatsByJob.size > 0 || (fault === undefined && !walk.isOver())) return undefined
      const failedStep = walk.failedStep() ?? refusedStep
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
