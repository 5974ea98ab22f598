import { and, desc, eq, notInArray } from 'drizzle-orm'
import type { Firing } from '../../shared/contract/triggers.ts'
import { firings } from '../store/schema/triggers.ts'
import type { Store } from '../store/store.ts'

const KEPT = 1000

export function historyOf(store: Store, triggerId: number): Firing[] {
  return store.db.select().from(firings).where(eq(firings.triggerId, triggerId)).orderBy(desc(firings.id)).all()
}

/** Each outcome is pruned by itself, so that refusals cannot push out the deliveries that were launched. */
export function recordFiring(store: Store, firing: typeof firings.$inferInsert): void {
  const alike = and(eq(firings.triggerId, firing.triggerId), eq(firings.outcome, firing.outcome))
  const newest = store.db.select({ id: firings.id }).from(firings).where(alike).orderBy(desc(firings.id)).limit(KEPT)
  store.transaction(() => {
    store.db.insert(firings).values(firing).run()
    store.db
      .delete(firings)
      .where(and(alike, notInArray(firings.id, newest)))
      .run()
  })
  store.publish({ topic: 'estate' })
}

export function lastLaunch(store: Store, triggerId: number, key?: string): Firing | undefined {
  const sameKey = key === undefined ? undefined : eq(firings.key, key)
  return store.db
    .select()
    .from(firings)
    .where(and(eq(firings.triggerId, triggerId), eq(firings.outcome, 'launched'), sameKey))
    .orderBy(desc(firings.id))
    .get()
}
