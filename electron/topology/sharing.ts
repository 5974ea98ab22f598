import { and, count, eq, isNotNull, isNull, or } from 'drizzle-orm'
import { alias } from 'drizzle-orm/sqlite-core'
import type { Duplication, Sharing } from '../../shared/contract/duplicates.ts'
import type { Output } from '../../shared/contract/index.ts'
import { refuseIfAny } from '../../shared/problem.ts'
import { objects } from '../store/schema/topology.ts'
import { isAmong } from '../store/sets.ts'
import type { Store } from '../store/store.ts'
import { refuseIfLocked, refuseIfRunning } from './concerns/locks.ts'
import { duplicateHosts, removeDuplicates } from './duplicates.ts'
import { naming } from './host-names.ts'
import { getObject, getObjects } from './objects.ts'

// Duplicates as the operator sees and changes them.

const originals = alias(objects, 'original')
const clusters = alias(objects, 'cluster')

export function duplicateByHand(store: Store, clusterId: number, hostIds: readonly number[]): Duplication {
  getObjects(store, hostIds, 'host')
  refuseIfLocked(store, getObject(store, clusterId, 'cluster'))
  return duplicateHosts(store, clusterId, hostIds)
}

export function removeDuplicatesByHand(store: Store, hostIds: readonly number[]): void {
  store.transaction(() => {
    const hosts = getObjects(store, hostIds, 'host')
    const others = hosts.filter(({ originalId }) => originalId === null)
    refuseIfAny(naming(others, 'Not duplicates', 'Name their duplicates instead.'), 'No duplicate was removed.')
    refuseIfRunning(store, hosts)
    for (const [clusterId, here] of Map.groupBy(hosts, (host) => host.clusterId)) {
      const ids = here.map(({ id }) => id)
      if (clusterId === null) store.db.delete(objects).where(isAmong(objects.id, ids)).run()
      else removeDuplicates(store, clusterId, ids)
    }
  })
}

export function recordsOfMachine(store: Store, hostId: number): Output<'duplicates.ofHost'> {
  const originalId = getObject(store, hostId, 'host').originalId ?? hostId
  // An original is older than its duplicates, so it comes first.
  const [original, ...duplicates] = store.db
    .select({ id: objects.id, name: objects.name, cluster: { id: clusters.id, name: clusters.name } })
    .from(objects)
    .leftJoin(clusters, eq(clusters.id, objects.clusterId))
    .where(or(eq(objects.id, originalId), eq(objects.originalId, originalId)))
    .orderBy(objects.id)
    .all()
  return { original: original!, duplicates }
}

export function listSharing(store: Store): Sharing[] {
  return store.db
    .select({ sourceId: originals.clusterId, targetId: objects.clusterId, hostCount: count() })
    .from(objects)
    .innerJoin(originals, eq(originals.id, objects.originalId))
    .where(isNotNull(objects.clusterId))
    .groupBy(originals.clusterId, objects.clusterId)
    .all() as Sharing[]
}

export function sharedHosts(store: Store, sourceId: number | null, targetId: number): Output<'duplicates.between'> {
  const inSource = sourceId === null ? isNull(originals.clusterId) : eq(originals.clusterId, sourceId)
  return store.db
    .select({ id: objects.id, name: objects.name, originalName: originals.name })
    .from(objects)
    .innerJoin(originals, eq(originals.id, objects.originalId))
    .where(and(eq(objects.clusterId, targetId), inSource))
    .orderBy(objects.id)
    .all()
}
