import type { Concern } from '../../../shared/concerns.ts'
import { concerns } from '../../store/schema/concerns.ts'
import { isAmong } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import { componentsOf, readTopology, type ClusterTopology } from '../cluster-topology.ts'
import { missingConfig } from '../config/current.ts'
import { boundImports, importersIn } from '../imports/binds.ts'
import { clusterIdOf, getObjects, offeredServices, refOf, type TopologyObject } from '../objects.ts'
import { configIssue, importIssue, structureIssues } from './issues.ts'
import { reachOf } from './spread.ts'

/** Everything that reaches the object, wherever it was raised. */
export function concernsOf(store: Store, object: TopologyObject): Concern[] {
  const clusterId = clusterIdOf(object)
  // Nothing is mapped in a plain cluster, so nothing spreads there and its hosts need not be read.
  if (clusterId !== null && object.clusterKind !== 'plain')
    return clusterConcerns(store, readTopology(store, clusterId)).get(object.id) ?? []
  return looseConcerns(store, [object]).get(object.id) ?? []
}

/** What reaches each of some objects that no mapping links to others, by its id. */
export function looseConcerns(store: Store, loose: readonly TopologyObject[]): Map<number, Concern[]> {
  const raised = ownConcerns(store, [...loose, ...providersOf(store, loose)])
  const on = Map.groupBy(raised, ({ owner }): number | null => owner.id)
  return new Map(loose.map(({ id, parentId }) => [id, [...(on.get(id) ?? []), ...(on.get(parentId) ?? [])]]))
}

/** What reaches each object of a cluster, by its id. An object with no concern has no entry. */
export function clusterConcerns(store: Store, topology: ClusterTopology): Map<number, Concern[]> {
  const hosts = [...topology.hosts.values()]
  const { cluster, services } = topology
  const raised = [
    ...ownConcerns(store, [cluster, ...services, ...componentsOf(topology), ...hosts, ...providersOf(store, hosts)]),
    ...structureIssues(topology, offeredServices(store, cluster)),
    ...boundImports(store, importersIn(topology))
      .filter(({ wanted, exporters }) => wanted.required && exporters.length === 0)
      .map(({ importer, wanted }) => importIssue(importer, wanted.name)),
  ]
  const reaching = new Map<number, Concern[]>()
  for (const concern of raised) {
    for (const id of reachOf(topology, concern)) {
      if (reaching.has(id)) reaching.get(id)!.push(concern)
      else reaching.set(id, [concern])
    }
  }
  return reaching
}

/** The locks and flags raised on the objects themselves. */
function storedConcerns(store: Store, owners: readonly TopologyObject[]): Concern[] {
  const byId = new Map(owners.map((owner) => [owner.id, owner]))
  const rows = store.db.select().from(concerns).where(isAmong(concerns.objectId, byId.keys())).orderBy(concerns.id)
  return rows.all().map(({ objectId, kind, name, reason, runId }) => {
    const owner = refOf(byId.get(objectId)!)
    return { kind, name, reason, runId, owner, remedy: { object: owner, tab: runId === null ? 'overview' : 'runs' } }
  })
}

function providersOf(store: Store, hosts: readonly TopologyObject[]): TopologyObject[] {
  return getObjects(store, [...new Set(hosts.flatMap(({ parentId }) => parentId ?? []))])
}

function ownConcerns(store: Store, owners: readonly TopologyObject[]): Concern[] {
  const configurable = owners.filter(({ prototype }) => prototype?.config.length)
  const holderIds = [...new Set(configurable.map(({ id, originalId }) => originalId ?? id))]
  const missing = missingConfig(store, holderIds)
  const holders = new Map(getObjects(store, [...missing.keys()]).map((holder) => [holder.id, holder]))
  const configIssues = configurable.flatMap((owner) => {
    const holder = holders.get(owner.originalId ?? owner.id)
    return holder ? configIssue(owner, holder, missing.get(holder.id)!) : []
  })
  return [...storedConcerns(store, owners), ...configIssues]
}
