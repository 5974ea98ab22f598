import { and, eq, isNull, sql, type SQL } from 'drizzle-orm'
import type { JobHost } from '../../ansible/playbook-job.ts'
import { objects } from '../../store/schema/topology.ts'
import type { Store } from '../../store/store.ts'
import { clusterIdOf, readObjects, type TopologyObject } from '../../topology/objects.ts'
import { isReboot } from '../reboot/reboot-script.ts'
import type { ActionState } from './state.ts'

function inInventoryOf(owner: TopologyObject): SQL | undefined {
  if (owner.type === 'host') return eq(objects.id, owner.id)
  if (owner.type === 'provider') return and(eq(objects.parentId, owner.id), isNull(objects.originalId))
  return eq(objects.clusterId, clusterIdOf(owner)!)
}

/** A playbook may address any host of its inventory, so a blocking run needs them all. */
export function machinesOf(store: Store, { blocking, steps, ownerId, deletedOwner }: ActionState): JobHost[] {
  if (!blocking || !steps.some(({ script }) => script.type === 'ansible' || isReboot(script))) return []
  // An action may delete its own owner.
  const [owner = deletedOwner] = readObjects(store, eq(objects.id, ownerId))
  if (!owner) return []
  return store.db
    .select({ id: sql<number>`coalesce(${objects.originalId}, ${objects.id})`, name: objects.name })
    .from(objects)
    .where(and(inInventoryOf(owner), eq(objects.type, 'host'), eq(objects.enabled, true)))
    .all()
}
