import type { MaintenanceMode } from '../../shared/model.ts'
import { componentsOf, mappedHostIds, type ClusterTopology, type Component, type Service } from './cluster-topology.ts'
import type { TopologyObject } from './objects.ts'

function allOn(objects: readonly ({ maintenance: string } | undefined)[]): boolean {
  return objects.length > 0 && objects.every((object) => object?.maintenance === 'on')
}

/** By its own flag, or because all its components or all its hosts are. */
export function serviceInMaintenance({ hosts }: ClusterTopology, service: Service): boolean {
  const mapped = [...mappedHostIds(service.components)].map((id) => hosts.get(id))
  return service.maintenance === 'on' || allOn(service.components) || allOn(mapped)
}

/** By its own flag or its service's, or because all its hosts are. */
export function componentInMaintenance({ hosts }: ClusterTopology, service: Service, component: Component): boolean {
  return (
    component.maintenance === 'on' ||
    service.maintenance === 'on' ||
    allOn([...component.hostIds].map((id) => hosts.get(id)))
  )
}

/** The mode as the operator sees it: a member's own flag, unless that is off and its relatives turn it on. */
export function shownMaintenance(
  topology: ClusterTopology,
  { id, type, parentId, maintenance }: TopologyObject,
): MaintenanceMode {
  if (type === 'host' || maintenance !== 'off') return maintenance
  const service = topology.services.find((each) => each.id === (parentId ?? id))!
  const component = service.components.find((each) => each.id === id)
  const derived = component
    ? componentInMaintenance(topology, service, component)
    : serviceInMaintenance(topology, service)
  return derived ? 'on' : 'off'
}

/** The objects whose own flags put the owner, or something beneath it, into maintenance mode. */
export function inMaintenanceWithin(topology: ClusterTopology, owner: TopologyObject): TopologyObject[] {
  const isOn = ({ maintenance }: TopologyObject): boolean => maintenance === 'on'
  const { services, hosts } = topology
  if (owner.type === 'host') return [owner].filter(isOn)
  if (owner.type === 'cluster') return [...services, ...componentsOf(topology), ...hosts.values()].filter(isOn)
  const components = componentsOf(topology).filter(({ id, parentId }) => id === owner.id || parentId === owner.id)
  return [
    ...services.filter(({ id }) => id === (owner.parentId ?? owner.id)),
    ...components,
    ...[...mappedHostIds(components)].map((id) => hosts.get(id)!),
  ].filter(isOn)
}
