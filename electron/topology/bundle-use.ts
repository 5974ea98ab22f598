import { and, eq, inArray, or } from 'drizzle-orm'
import type { ObjectRef } from '../../shared/model.ts'
import { Refusal } from '../../shared/problem.ts'
import { listed } from '../../shared/words.ts'
import { getBundle } from '../bundles/library.ts'
import { bundles, prototypes } from '../store/schema/bundles.ts'
import { enabledPlugins } from '../store/schema/plugins.ts'
import { tdpCollections } from '../store/schema/tdp.ts'
import { objects } from '../store/schema/topology.ts'
import type { Store } from '../store/store.ts'
import { refuseIfTemplatesUse } from './template-use.ts'
import { refuseIfRevertNeeds } from './upgrades/restore-point.ts'

/** The clusters and providers that were made from a bundle, or have it enabled as a plugin. */
export function usersOfBundle(store: Store, bundleId: number): ObjectRef[] {
  const listing = store.db
    .select({ id: tdpCollections.clusterId })
    .from(tdpCollections)
    .where(eq(tdpCollections.bundleId, bundleId))
  const enabling = store.db
    .select({ id: enabledPlugins.clusterId })
    .from(enabledPlugins)
    .where(eq(enabledPlugins.bundleId, bundleId))
  return store.db
    .select({ id: objects.id, type: objects.type, name: objects.name, clusterId: objects.clusterId })
    .from(objects)
    .leftJoin(prototypes, eq(prototypes.id, objects.prototypeId))
    .where(
      and(
        inArray(objects.type, ['cluster', 'provider']),
        or(eq(prototypes.bundleId, bundleId), inArray(objects.id, listing), inArray(objects.id, enabling)),
      ),
    )
    .all()
}

export function deleteBundle(store: Store, bundleId: number): void {
  const bundle = getBundle(store, bundleId)
  const users = usersOfBundle(store, bundleId).map(({ name }) => name)
  const remedy = bundle.kind === 'fuel' ? 'Disable it there first.' : 'Delete those first.'
  if (users.length > 0) throw new Refusal('conflict', `${bundle.displayName} is used by ${listed(users)}. ${remedy}`)
  refuseIfTemplatesUse(store, 'bundleId', bundleId)
  refuseIfRevertNeeds(store, bundle)
  store.db.delete(bundles).where(eq(bundles.id, bundleId)).run()
}
