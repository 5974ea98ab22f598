import { eq } from 'drizzle-orm'
import type { MappingDelta } from '../../shared/model.ts'
import type { ComponentName } from '../bundles/adcm/model.ts'
import { objects, placements, type ObjectRow } from '../store/schema/topology.ts'
import type { Store } from '../store/store.ts'
import { getObject, readObjects, type StoredPrototype, type TopologyObject } from './objects.ts'

/** `name` is the bare name and `prototype.key` is `service.component`. `hostIds` is the mapping. */
export type Component = ObjectRow & { prototype: StoredPrototype; hostIds: ReadonlySet<number> }
export type Service = ObjectRow & { prototype: StoredPrototype; components: Component[] }

/** A cluster and all that it holds, as a plain value. Everything is in order of id. */
export interface ClusterTopology {
  cluster: TopologyObject
  services: Service[]
  hosts: ReadonlyMap<number, TopologyObject>
}

export function readTopology(store: Store, clusterId: number): ClusterTopology {
  const cluster = getObject(store, clusterId, 'cluster')
  const members = Map.groupBy(readObjects(store, eq(objects.clusterId, clusterId)), ({ type }) => type)
  const placed = store.db
    .select({ componentId: placements.componentId, hostId: placements.hostId })
    .from(placements)
    .innerJoin(objects, eq(objects.id, placements.componentId))
    .where(eq(objects.clusterId, clusterId))
    .orderBy(placements.hostId)
    .all()
  const placedOf = Map.groupBy(placed, ({ componentId }) => componentId)
  const components = (members.get('component') ?? []).map((component) => ({
    ...component,
    prototype: component.prototype!,
    hostIds: new Set(placedOf.get(component.id)?.map(({ hostId }) => hostId)),
  }))
  const componentsIn = Map.groupBy(components, ({ parentId }) => parentId)
  return {
    cluster,
    services: (members.get('service') ?? []).map((service) => ({
      ...service,
      prototype: service.prototype!,
      components: componentsIn.get(service.id) ?? [],
    })),
    hosts: new Map(members.get('host')?.map((host) => [host.id, host])),
  }
}

export function componentsOf({ services }: ClusterTopology): Component[] {
  return services.flatMap(({ components }) => components)
}

export function findService({ services }: ClusterTopology, name: string): Service | undefined {
  return services.find((service) => service.name === name)
}

export function findComponent(topology: ClusterTopology, { service, component }: ComponentName): Component | undefined {
  return findService(topology, service)?.components.find(({ name }) => name === component)
}

/** The hosts that any of the components is mapped to, in order of id. */
export function mappedHostIds(components: readonly Component[]): Set<number> {
  return new Set(components.flatMap(({ hostIds }) => [...hostIds]).sort((left, right) => left - right))
}

/** The topology as it would be once the delta is committed. */
export function withDelta(topology: ClusterTopology, delta: MappingDelta): ClusterTopology {
  const added = Map.groupBy(delta.add, ({ componentId }) => componentId)
  const removed = Map.groupBy(delta.remove, ({ componentId }) => componentId)
  const changed = (component: Component): Component => {
    const hostIds = new Set(component.hostIds)
    for (const { hostId } of removed.get(component.id) ?? []) hostIds.delete(hostId)
    for (const { hostId } of added.get(component.id) ?? []) if (topology.hosts.has(hostId)) hostIds.add(hostId)
    return { ...component, hostIds: new Set([...hostIds].sort((left, right) => left - right)) }
  }
  return {
    ...topology,
    services: topology.services.map((service) => ({ ...service, components: service.components.map(changed) })),
  }
}
