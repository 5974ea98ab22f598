import { hasFailed } from '../../shared/status.ts'
import type { Outcome } from './journal.ts'

export interface JobResult {
  instanceGroup: string
  outcome: Outcome
}

/** A step fails if any of its jobs did, and matched no host only if none of them did. */
export function outcomeOfStep(results: readonly JobResult[]): Outcome {
  const outcomes = results.map(({ outcome }) => outcome)
  if (outcomes.length === 1) return outcomes[0]!
  const failed = results.filter(({ outcome }) => hasFailed(outcome.status))
  if (failed.length > 0) {
    const reason = failed.map(({ instanceGroup, outcome }) => `On ${instanceGroup}: ${outcome.reason}`).join('\n')
    return { status: failed[0]!.outcome.status, reason }
  }
  return (
    outcomes.find(({ status }) => status === 'cancelled' || status === 'interrupted') ??
    outcomes.find(({ status }) => status === 'success') ??
    outcomes[0]!
  )
}
