import { and, eq, inArray, ne, or } from 'drizzle-orm'
import { refuseIfAny, type Problem } from '../../shared/problem.ts'
import { inventoryHosts } from '../store/schema/inventories.ts'
import { hostGroupMembers, hostGroups, objects, placements, type ObjectRow } from '../store/schema/topology.ts'
import { isAmong } from '../store/sets.ts'
import type { Store } from '../store/store.ts'
import { refuseIfLocked, refuseIfRunning } from './concerns/locks.ts'
import { groupNameProblems, holdsInventory, naming, spellingProblems } from './host-names.ts'
import { getObject, getObjects, readObjects, type TopologyObject } from './objects.ts'

export function updateHost(store: Store, hostId: number, changes: { name?: string; description?: string }): void {
  store.transaction(() => {
    const host = getObject(store, hostId, 'host')
    const { name = host.name, description = host.description } = changes
    if (name !== host.name) {
      refuseIfLocked(store, host)
      const problems = renameProblems(store, host, name).map((problem) => ({ ...problem, field: 'name' }))
      refuseIfAny(problems, `${host.name} was not renamed.`)
    }
    store.db.update(objects).set({ name, description }).where(eq(objects.id, hostId)).run()
  })
}

function renameProblems(store: Store, host: TopologyObject, name: string): Problem[] {
  const cluster = host.clusterId === null ? null : getObject(store, host.clusterId)
  const uniqueEverywhere = host.originalId === null && !holdsInventory(cluster)
  const taken = readObjects(store, and(eq(objects.type, 'host'), eq(objects.name, name))).some(
    (other) => other.clusterId === cluster?.id || (uniqueEverywhere && other.originalId === null),
  )
  return [
    ...spellingProblems([name], cluster),
    ...groupNameProblems(store, [name], cluster),
    ...(taken ? [{ message: `There is already a host named ${name}.` }] : []),
  ]
}

export function joinCluster(store: Store, clusterId: number, hostIds: readonly number[]): void {
  store.transaction(() => {
    const cluster = getObject(store, clusterId, 'cluster')
    const joining = getObjects(store, hostIds, 'host').filter((host) => host.clusterId !== clusterId)
    refuseIfLocked(store, [cluster, ...joining])
    const members = readObjects(store, and(eq(objects.clusterId, clusterId), eq(objects.type, 'host')))
    const repeating = (keyOf: (host: ObjectRow) => unknown): ObjectRow[] => {
      const alike = Map.groupBy([...members, ...joining], keyOf)
      return joining.filter((host) => alike.get(keyOf(host))!.length > 1)
    }
    refuseIfAny(
      [
        ...naming(
          joining.filter((host) => host.clusterId !== null),
          'In another cluster',
          'Take them out of it first.',
        ),
        ...naming(
          repeating(({ name }) => name),
          'The cluster would hold two hosts of one name',
          'Rename one of them.',
        ),
        ...naming(
          repeating((host) => host.originalId ?? host.id),
          'The cluster would hold one machine twice',
          'Leave out the duplicate.',
        ),
        ...groupNameProblems(
          store,
          joining.map(({ name }) => name),
          cluster,
        ),
      ],
      `No host joined ${cluster.name}.`,
    )
    store.db.update(objects).set({ clusterId }).where(isAmong(objects.id, hostIds)).run()
  })
}

/** The hosts stay known, with their connection settings, but leave the cluster's groups. */
export function leaveCluster(store: Store, hostIds: readonly number[]): void {
  store.transaction(() => {
    refuseIfRunning(store, getObjects(store, hostIds, 'host'))
    const placed = store.db
      .select({ id: placements.hostId })
      .from(placements)
      .where(isAmong(placements.hostId, hostIds))
    const mapped = readObjects(store, inArray(objects.id, placed))
    refuseIfAny(naming(mapped, 'Components are still mapped to', 'Unmap them first.'), 'No host left its cluster.')

    const clusterGroups = store.db
      .select({ id: hostGroups.id })
      .from(hostGroups)
      .innerJoin(objects, eq(objects.id, hostGroups.ownerId))
      .where(ne(objects.type, 'provider'))
    store.db
      .delete(hostGroupMembers)
      .where(and(isAmong(hostGroupMembers.hostId, hostIds), inArray(hostGroupMembers.groupId, clusterGroups)))
      .run()
    store.db.delete(inventoryHosts).where(isAmong(inventoryHosts.hostId, hostIds)).run()
    store.db.update(objects).set({ clusterId: null, maintenance: 'off' }).where(isAmong(objects.id, hostIds)).run()
  })
}

export function setHostsEnabled(store: Store, hostIds: readonly number[], enabled: boolean): void {
  store.transaction(() => {
    refuseIfLocked(store, getObjects(store, hostIds, 'host'))
    store.db.update(objects).set({ enabled }).where(isAmong(objects.id, hostIds)).run()
  })
}

/** An original takes its duplicates with it, so none of them may be in a cluster either. */
export function deleteHosts(store: Store, hostIds: readonly number[]): void {
  store.transaction(() => {
    const hosts = getObjects(store, hostIds, 'host')
    const duplicates = readObjects(store, isAmong(objects.originalId, hostIds))
    const inCluster = ({ clusterId }: ObjectRow): boolean => clusterId !== null
    refuseIfAny(
      [
        ...naming(hosts.filter(inCluster), 'Still in a cluster', 'Take them out of it first.'),
        ...naming(duplicates.filter(inCluster), 'Duplicates are still in a cluster', 'Take them out of it first.'),
      ],
      'No host was deleted.',
    )
    refuseIfRunning(store, hosts)
    store.db
      .delete(objects)
      .where(or(isAmong(objects.id, hostIds), isAmong(objects.originalId, hostIds)))
      .run()
  })
}
