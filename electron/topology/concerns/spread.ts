import type { Concern } from '../../../shared/concerns.ts'
import { componentsOf, mappedHostIds, type ClusterTopology, type Component } from '../cluster-topology.ts'

/** The objects of the cluster that a concern reaches, its owner included. */
export function reachOf(topology: ClusterTopology, { kind, owner }: Pick<Concern, 'kind' | 'owner'>): Set<number> {
  const components = componentsOf(topology)
  const clusterId = topology.cluster.id
  const withServices = (some: Component[]): number[] => some.flatMap(({ id, parentId }) => [id, parentId!])
  const mappedOn = (hosts: Set<number>): Component[] =>
    components.filter(({ hostIds }) => !hostIds.isDisjointFrom(hosts))

  switch (owner.type) {
    case 'cluster': {
      const members = [...topology.services, ...components].map(({ id }) => id)
      return new Set([clusterId, ...members, ...mappedHostIds(components)])
    }
    case 'service':
    case 'component': {
      const own = components.filter(({ id, parentId }) => id === owner.id || parentId === owner.id)
      const hosts = mappedHostIds(own)
      const neighbours = kind === 'flag' ? [] : mappedOn(hosts)
      return new Set([owner.id, clusterId, ...withServices([...own, ...neighbours]), ...hosts])
    }
    case 'host':
    case 'provider': {
      const provided = (): number[] =>
        [...topology.hosts.values()].flatMap((h) => (h.parentId === owner.id ? h.id : []))
      const hosts = new Set(owner.type === 'host' ? [owner.id] : provided())
      const mapped = mappedOn(hosts)
      return new Set([owner.id, ...hosts, ...withServices(mapped), ...(mapped.length > 0 ? [clusterId] : [])])
    }
  }
}
