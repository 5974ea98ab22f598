import type { Store } from '../store/store.ts'

/** Owns the runs that are under way in this process. */
export interface Runner {
  /** Stops every run, and resolves once their processes are gone. */
  close: () => Promise<void>
}

export function createRunner(_store: Store): Runner {
  return { close: async () => {} }
}
