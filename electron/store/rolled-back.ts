import type { Store } from './store.ts'

/** Lets `work` write and read its own writes, then undoes them all. It must not be asynchronous. */
export function rolledBack<T>(store: Store, work: () => T): T {
  const undo = new Error('The trial is over.')
  let result: T
  try {
    store.transaction(() => {
      result = work()
      throw undo
    })
  } catch (error) {
    if (error !== undo) throw error
  }
  return result!
}
