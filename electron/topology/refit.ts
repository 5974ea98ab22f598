import { eq, inArray } from 'drizzle-orm'
import { refuseIfAny, type Problem } from '../../shared/problem.ts'
import type { Prototype } from '../bundles/adcm/model.ts'
import { prototypes } from '../store/schema/bundles.ts'
import { objects, placements } from '../store/schema/topology.ts'
import { isAmong } from '../store/sets.ts'
import type { Store } from '../store/store.ts'
import { refuseIfRunning } from './concerns/locks.ts'
import { bundlePrototypes, readObjects, type TopologyObject } from './objects.ts'
import { addMissingComponents } from './services.ts'

/**
 * Fits the objects of a reloaded bundle to what it now defines. Call it in the reload's transaction, once the new
 * prototypes are stored and before the dropped ones are deleted. Returns the ids of the objects that were there and stay.
 */
export function refitToBundle(
  store: Store,
  bundleId: number,
  defined: readonly Pick<Prototype, 'type' | 'key'>[],
): number[] {
  const ofBundle = store.db.select({ id: prototypes.id }).from(prototypes).where(eq(prototypes.bundleId, bundleId))
  const existing = readObjects(store, inArray(objects.prototypeId, ofBundle))
  refuseIfRunning(store, existing)

  const keys = new Set(defined.map(({ type, key }) => `${type} ${key}`))
  const { kept = [], dropped = [] } = Object.groupBy(existing, ({ type, prototype }) =>
    keys.has(`${type} ${prototype!.key}`) ? 'kept' : 'dropped',
  )
  refuseIfAny(lossProblems(store, dropped, existing), 'The bundle no longer defines something that is in use.')
  store.db
    .delete(objects)
    .where(
      isAmong(
        objects.id,
        dropped.map(({ id }) => id),
      ),
    )
    .run()
  const components = bundlePrototypes(store, bundleId, 'component').filter(({ key }) => keys.has(`component ${key}`))
  addMissingComponents(
    store,
    kept.filter(({ type }) => type === 'service'),
    components,
  )
  return kept.map(({ id }) => id)
}

function lossProblems(
  store: Store,
  dropped: readonly TopologyObject[],
  existing: readonly TopologyObject[],
): Problem[] {
  const placed = store.db
    .selectDistinct({ id: placements.componentId })
    .from(placements)
    .where(
      isAmong(
        placements.componentId,
        dropped.map(({ id }) => id),
      ),
    )
  const mapped = new Set(placed.all().map(({ id }) => id))
  const names = new Map<number | null, string>(existing.map(({ id, name }) => [id, name]))
  return dropped.flatMap(({ id, type, name, clusterId, prototype }): Problem[] => {
    const subject = `The ${type} ${prototype!.key}`
    if (type === 'component') {
      const message = `${subject} is mapped in ${names.get(clusterId)}.`
      return mapped.has(id) ? [{ message, remedy: 'Unmap it, or define it again.' }] : []
    }
    const message =
      type === 'service' ? `${subject} is added to ${names.get(clusterId)}.` : `${subject} is used by ${name}.`
    return [{ message, remedy: 'Remove it there, or define it again.' }]
  })
}
