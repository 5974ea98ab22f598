import { mappedHostIds, type ClusterTopology, type Component, type Service } from './cluster-topology.ts'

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
