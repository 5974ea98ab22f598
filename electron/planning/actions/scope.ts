import { and, eq, isNull } from 'drizzle-orm'
import { objects, type ObjectRow } from '../../store/schema/topology.ts'
import type { Store } from '../../store/store.ts'
import { componentsOf, readTopology, type ClusterTopology } from '../../topology/cluster-topology.ts'
import { clusterIdOf, getObject, readObjects, type TopologyObject } from '../../topology/objects.ts'

/** The part of the estate that an action's playbooks and templates see. */
export type Scope = {
  owner: TopologyObject
  /** The enabled hosts of the inventory, in order of id. */
  hosts: TopologyObject[]
} & ({ side: 'cluster'; topology: ClusterTopology } | { side: 'provider'; provider: TopologyObject })

/** `deletedOwner` stands in for an owner that an earlier script of the run has deleted. */
export function readScope(store: Store, ownerId: number, deletedOwner?: TopologyObject): Scope {
  const owner = deletedOwner ?? getObject(store, ownerId)
  if (owner.type === 'host')
    return { side: 'provider', owner, provider: getObject(store, owner.parentId!), hosts: deletedOwner ? [] : [owner] }
  if (owner.type === 'provider') {
    const hosts = readObjects(
      store,
      and(eq(objects.parentId, owner.id), isNull(objects.originalId), eq(objects.enabled, true)),
    )
    return { side: 'provider', owner, provider: owner, hosts }
  }
  const topology = readTopology(store, clusterIdOf(owner)!)
  return { side: 'cluster', owner, topology, hosts: [...topology.hosts.values()].filter(({ enabled }) => enabled) }
}

/** The objects whose configurations all the hosts of the scope share. */
export function configuredIn(scope: Scope): ObjectRow[] {
  if (scope.side === 'provider') return [scope.provider]
  return [scope.topology.cluster, ...scope.topology.services, ...componentsOf(scope.topology)]
}

/** The inventory group that stands for the owner. */
export function ownerGroup({ type, prototype }: TopologyObject): string {
  return type === 'service' || type === 'component' ? prototype!.key : type.toUpperCase()
}
