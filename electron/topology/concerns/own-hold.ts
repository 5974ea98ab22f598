import { eq } from 'drizzle-orm'
import { concerns } from '../../store/schema/concerns.ts'
import { objects } from '../../store/schema/topology.ts'
import type { Store } from '../../store/store.ts'
import { releaseRun } from './raise.ts'

/**
 * One transaction in which a run's own lock does not stop it. If `work` deletes the locked object, the lock passes to
 * its cluster or provider.
 */
export function despiteOwnHold<T>(store: Store, runId: number, work: () => T): T {
  return store.transaction(() => {
    const held = store.db
      .select({ hold: concerns, clusterId: objects.clusterId, parentId: objects.parentId })
      .from(concerns)
      .innerJoin(objects, eq(objects.id, concerns.objectId))
      .where(eq(concerns.runId, runId))
      .all()
    releaseRun(store, runId)
    const result = work()
    for (const { hold, clusterId, parentId } of held) {
      const survives = store.db.select({ id: objects.id }).from(objects).where(eq(objects.id, hold.objectId)).get()
      const objectId = survives?.id ?? clusterId ?? parentId!
      store.db
        .insert(concerns)
        .values({ ...hold, objectId })
        .run()
    }
    return result
  })
}
