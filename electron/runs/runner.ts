import type { Store } from '../store/store.ts'

/** Owns the runs that are under way in this process. */
export interface Runner {
  /** Stops every run, and resolves once their processes are gone. */
  close: () => Promise<void>
  /** Resolves when no run is under way. */
  idle: () => Promise<void>
}

export async function createRunner(_store: Store): Promise<Runner> {
  return { close: async () => {}, idle: async () => {} }
}
