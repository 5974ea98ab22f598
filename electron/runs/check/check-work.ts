import type { Work } from '../../planning/run-kind.ts'
import { execute, type Execution } from '../executors.ts'
import type { Outcome } from '../journal.ts'

export const NOT_CHECKED: Outcome = {
  status: 'not-checked',
  reason: 'This step cannot tell what it would change without doing it, so it did not run.',
}

/** Only the work that is named here reaches an executor in a check. A reboot is not. */
export async function checkWork(work: Work, execution: Execution): Promise<Outcome> {
  const { run, log } = execution
  const onCopy = { ...execution, run: run.twin!() }
  switch (work.type) {
    case 'ansible': {
      const job = { ...work.job, args: [...(work.job.args ?? []), '--check', '--diff'] }
      return execute({ ...work, job, adcm: work.adcm && { ...work.adcm, realStore: run.store } }, onCopy)
    }
    case 'internal':
      log.writeLines(['In a check, this acts on a throwaway copy that only the later steps see.'])
      return execute(work, onCopy)
    case 'run':
      return execute(work, execution)
    case 'sleep':
    case 'noop':
      log.writeLines(['A check does not wait.'])
      return { status: 'success', reason: null }
    default:
      return NOT_CHECKED
  }
}
