import type { ChangeEvent } from '../../shared/events.ts'
import type { Result } from '../../shared/problem.ts'
import type { Request } from './dispatch.ts'

/** What becomes of runs under way when their process is asked to leave. */
export type Leave = 'after-runs' | 'stop-runs'

export interface LinkListeners {
  onChange: (event: ChangeEvent) => void
  /** The owner at the other end has gone. */
  onLost: () => void
}

/** A line to the owner of a data directory, which may be this very process. */
export interface Link {
  isOwner: boolean
  /** `unsent` means that the owner left before it began the request, and `lost` that nobody knows. */
  request: (request: Request) => Promise<Result<unknown> | 'unsent' | 'lost'>
  /** The runs that would stop if this process left. */
  ownRunIds: () => number[]
  close: (leave: Leave) => Promise<void>
}
