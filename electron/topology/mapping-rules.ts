import type { Violation } from '../../shared/contract/mapping.ts'
import { counted, listed } from '../../shared/words.ts'
import type { Constraint, Prototype, Requirement } from '../bundles/adcm/model.ts'
import { findComponent, findService, type ClusterTopology, type Component, type Service } from './cluster-topology.ts'

/** Every way in which the mapping breaks the bundle's `constraint`, `requires` and `bound_to`. */
export function mappingViolations(topology: ClusterTopology): Violation[] {
  return topology.services.flatMap((service) => {
    const mapped = service.components.some(({ hostIds }) => hostIds.size > 0)
    return [
      ...(mapped ? unmetRequirements(topology, service) : []).map((message) => ({ objectId: service.id, message })),
      ...service.components.flatMap((component) =>
        componentViolations(topology, component).map((message) => ({ objectId: component.id, message })),
      ),
    ]
  })
}

function componentViolations(topology: ClusterTopology, component: Component): string[] {
  const { constraint, key } = component.prototype
  const count = component.hostIds.size
  const wrongCount = allows(constraint, count, topology.hosts.size)
    ? []
    : [`${key} needs ${describeConstraint(constraint)}, and is on ${counted(count, 'host')}.`]
  if (count === 0) return wrongCount
  return [...wrongCount, ...unmetRequirements(topology, component), ...brokenBinding(topology, component)]
}

function allows(constraint: Constraint, count: number, clusterSize: number): boolean {
  switch (constraint.kind) {
    case 'range':
      return count >= constraint.min && count <= (constraint.max ?? Infinity)
    case 'all':
      return count > 0 && count === clusterSize
    case 'odd':
      return count >= constraint.min && (count % 2 === 1 || count === 0)
  }
}

/** A component's rules, in words. */
export function describeRules({ constraint, requires, boundTo }: Prototype): string[] {
  return [
    `Runs on ${describeConstraint(constraint)}`,
    ...requires.map((requirement) => `Requires ${describeRequirement(requirement)}`),
    ...(boundTo ? [`On the same hosts as ${describeRequirement(boundTo)}`] : []),
  ]
}

function describeConstraint(constraint: Constraint): string {
  if (constraint.kind === 'all') return 'every host of the cluster'
  const { min } = constraint
  if (constraint.kind === 'odd') {
    if (min === 0) return 'no host or an odd number'
    return min === 1 ? 'an odd number of hosts' : `an odd number of hosts, at least ${min}`
  }
  const { max } = constraint
  if (max === undefined) return min === 0 ? 'any number of hosts' : `at least ${counted(min, 'host')}`
  if (min === max) return `exactly ${counted(min, 'host')}`
  return min === 0 ? `at most ${counted(max, 'host')}` : `${min} to ${max} hosts`
}

function describeRequirement({ service, component }: Requirement): string {
  return component === undefined ? service : `${service}.${component}`
}

function unmetRequirements(topology: ClusterTopology, { prototype }: Service | Component): string[] {
  return prototype.requires.flatMap(({ service, component }) => {
    if (!findService(topology, service))
      return [`${prototype.key} requires the service ${service}, which is not added.`]
    if (component === undefined || findComponent(topology, { service, component })?.hostIds.size) return []
    return [`${prototype.key} requires ${service}.${component}, which is on no host.`]
  })
}

function brokenBinding(topology: ClusterTopology, { prototype, hostIds }: Component): string[] {
  if (!prototype.boundTo) return []
  const partnerHosts = findComponent(topology, prototype.boundTo)?.hostIds ?? new Set<number>()
  const differing = [...hostIds.symmetricDifference(partnerHosts)].map((id) => topology.hosts.get(id)!.name)
  if (differing.length === 0) return []
  const partner = describeRequirement(prototype.boundTo)
  return [`${prototype.key} must be on the same hosts as ${partner}; they differ on ${listed(differing)}.`]
}
