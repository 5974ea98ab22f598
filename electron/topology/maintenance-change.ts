import { and, eq } from 'drizzle-orm'
import { objects } from '../store/schema/topology.ts'
import type { Store } from '../store/store.ts'

/** Sets an object's flag only if it is `changing`, and returns whether it was. */
export function endMaintenanceChange(store: Store, objectId: number, maintenance: 'on' | 'off'): boolean {
  const changing = and(eq(objects.id, objectId), eq(objects.maintenance, 'changing'))
  return store.db.update(objects).set({ maintenance }).where(changing).run().changes > 0
}
