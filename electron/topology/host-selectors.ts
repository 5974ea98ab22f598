import { and, eq, isNull, sql, type SQL } from 'drizzle-orm'
import { Refusal, refuseIfAny } from '../../shared/problem.ts'
import type { ClusterSelector, GroupAddress, HostSelector } from '../bundles/adcm/script-params.ts'
import { hostGroupMembers, objects, placements } from '../store/schema/topology.ts'
import { isAmong } from '../store/sets.ts'
import type { Store } from '../store/store.ts'
import { findGroup } from './host-groups/groups.ts'
import { naming } from './host-names.ts'
import { resolveTarget } from './object-target.ts'
import { clusterIdOf, readObjects, type TopologyObject } from './objects.ts'

export interface Selection {
  /** Originals and duplicates alike, in no order, and possibly repeated. */
  hostIds: number[]
  warnings: string[]
}

/** One JSON array crosses into JavaScript much faster than a row for each host. */
function selectIds(store: Store, query: SQL): number[] {
  return JSON.parse(store.db.get<{ ids: string }>(sql`select json_group_array(id) as ids from (${query})`).ids)
}

export function clusterNamed(store: Store, name: string): TopologyObject {
  const [cluster] = readObjects(store, and(eq(objects.type, 'cluster'), eq(objects.name, name)))
  if (cluster) return cluster
  throw new Refusal('not-found', `There is no cluster named ${name}.`)
}

export function mappedTo(store: Store, componentIds: readonly number[]): number[] {
  return selectIds(
    store,
    sql`select host_id as id from ${placements} where ${isAmong(placements.componentId, componentIds)}`,
  )
}

/** The services and components of a cluster, without reading its hosts. */
function partsOf(store: Store, clusterId: number, type: 'service' | 'component'): TopologyObject[] {
  return readObjects(store, and(eq(objects.clusterId, clusterId), eq(objects.type, type)))
}

/** Each name must mean exactly one host among those that meet the condition. `place` is as in "no host `place`". */
export function hostsNamed(store: Store, names: readonly string[], among: SQL, place: string): number[] {
  const rows = store.db
    .select({ id: objects.id, name: objects.name })
    .from(objects)
    .where(and(eq(objects.type, 'host'), isAmong(objects.name, names), among))
    .all()
  const byName = Map.groupBy(rows, ({ name }) => name)
  const wanted = [...new Set(names)].map((name) => ({ name, count: byName.get(name)?.length ?? 0 }))
  const { unknown = [], ambiguous = [] } = Object.groupBy(wanted, ({ count }) =>
    count === 0 ? 'unknown' : count > 1 ? 'ambiguous' : 'found',
  )
  refuseIfAny(
    [
      ...naming(unknown, `No host ${place} is named`, 'Check the spelling.'),
      ...naming(ambiguous, 'Several hosts are named', 'Select them by cluster instead.'),
    ],
    'Some hosts cannot be found by name.',
  )
  return rows.map(({ id }) => id)
}

function inCluster(store: Store, owner: TopologyObject, selector: ClusterSelector): Selection {
  const { type, cluster, service, component } = selector
  const clusterId = cluster === undefined ? clusterIdOf(owner)! : clusterNamed(store, cluster).id
  if (type === 'cluster') {
    const hosts = sql`select id from ${objects} where cluster_id = ${clusterId} and type = 'host'`
    return { hostIds: selectIds(store, hosts), warnings: [] }
  }
  const componentIds = partsOf(store, clusterId, 'component')
    .filter(({ name, prototype }) => prototype!.service === service && (component ?? name) === name)
    .map(({ id }) => id)
  const exists =
    type === 'service' ? partsOf(store, clusterId, type).some(({ name }) => name === service) : componentIds.length > 0
  if (exists) return { hostIds: mappedTo(store, componentIds), warnings: [] }
  const key = type === 'service' ? service : `${service}.${component}`
  return { hostIds: [], warnings: [`${cluster ?? 'This cluster'} has no ${type} ${key}, so it selects no host.`] }
}

/** A group that is gone selects nothing, so that a teardown can be run again. */
function inGroup(store: Store, owner: TopologyObject, { type, name, object }: GroupAddress): Selection {
  const group = findGroup(store, { type, name, ownerId: resolveTarget(store, owner, object).id })
  const members = group && sql`select host_id as id from ${hostGroupMembers} where group_id = ${group.id}`
  return { hostIds: members ? selectIds(store, members) : [], warnings: [] }
}

/** The union of the selectors, as seen from an action's owner. Hosts that are named cost one statement together. */
export function selectHosts(store: Store, owner: TopologyObject, selectors: readonly HostSelector[]): Selection {
  const names = selectors.flatMap((selector) => (selector.type === 'host' ? selector.name : []))
  const parts = selectors.flatMap((selector) => {
    if (selector.type === 'host') return []
    return 'object' in selector ? inGroup(store, owner, selector) : inCluster(store, owner, selector)
  })
  const named = hostsNamed(store, names, isNull(objects.originalId), 'that is an original')
  return {
    hostIds: named.concat(...parts.map(({ hostIds }) => hostIds)),
    warnings: [...new Set(parts.flatMap(({ warnings }) => warnings))],
  }
}
