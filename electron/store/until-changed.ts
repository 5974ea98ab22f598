import type { Store } from './store.ts'

/** Keeps the answer of a costly reading until the database is next written to. Callers must not alter it. */
export function untilChanged<Answer>(read: (store: Store) => Answer): (store: Store) => Answer {
  const kept = new WeakMap<Store, { changes: unknown; answer: Answer }>()
  return (store) => {
    const sqlite = store.db.$client
    // What a transaction sees may yet be rolled back.
    if (sqlite.inTransaction) return read(store)
    const changes = sqlite.prepare('select total_changes()').pluck().get()
    if (kept.get(store)?.changes !== changes) kept.set(store, { changes, answer: read(store) })
    return kept.get(store)!.answer
  }
}
