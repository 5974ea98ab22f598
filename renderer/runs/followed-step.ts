import type { StepProgress } from '../../shared/run.ts'
import type { JobStatus } from '../../shared/status.ts'

/** The step most worth watching: the oldest that is running, else the first that went wrong, else the last that ran. */
export function followedStep(steps: readonly StepProgress[], runSucceeded: boolean): string | undefined {
  const started = steps
    .filter((step) => step.jobs.length > 0)
    .sort((left, right) => left.jobs[0]!.id - right.jobs[0]!.id)
  const first = (...statuses: JobStatus[]): StepProgress | undefined =>
    started.find(({ status }) => statuses.includes(status))
  const wrong = runSucceeded ? first('no-hosts') : (first('failed', 'unreachable') ?? first('interrupted', 'cancelled'))
  return (first('running') ?? wrong ?? started.at(-1))?.stepId
}
