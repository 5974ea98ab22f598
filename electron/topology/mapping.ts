import type { Output } from '../../shared/contract/index.ts'
import type { Violation } from '../../shared/contract/mapping.ts'
import type { MappingDelta } from '../../shared/model.ts'
import { refuseIfAny } from '../../shared/problem.ts'
import { listed } from '../../shared/words.ts'
import type { Store } from '../store/store.ts'
import { componentsOf, readTopology, withDelta, type ClusterTopology } from './cluster-topology.ts'
import { refuseIfLocked } from './concerns/locks.ts'
import { describeRules, mappingViolations } from './mapping-rules.ts'
import { applyDelta, type MappingChange } from './placements.ts'

export function describeMapping({ services, hosts }: ClusterTopology): Output<'mapping.get'> {
  return {
    components: services.flatMap((service) =>
      service.components.map(({ id, prototype, hostIds }) => ({
        id,
        key: prototype.key,
        displayName: prototype.displayName,
        serviceId: service.id,
        serviceName: service.prototype.displayName,
        rules: describeRules(prototype),
        hostIds: [...hostIds],
      })),
    ),
    hosts: [...hosts.values()].map(({ id, name, enabled, maintenance }) => ({ id, name, enabled, maintenance })),
  }
}

/** All that stands against an operator's change: placements that cannot be made, and rules that the result breaks. */
export function deltaViolations(topology: ClusterTopology, delta: MappingDelta): Violation[] {
  const components = new Map(componentsOf(topology).map((component) => [component.id, component]))
  const misplaced = [...Map.groupBy(delta.add, ({ componentId }) => componentId)].flatMap(([objectId, added]) => {
    const component = components.get(objectId)
    if (!component) return [{ objectId, message: `The cluster has no component with id ${objectId}.` }]
    const hostIds = added.map(({ hostId }) => hostId).filter((id) => !component.hostIds.has(id))
    const strangers = hostIds.filter((id) => !topology.hosts.has(id)).map((id) => `id ${id}`)
    const resting = hostIds.flatMap((id) => topology.hosts.get(id) ?? []).filter((host) => host.maintenance !== 'off')
    const refusing = (names: string[], which: string): Violation[] =>
      names.length === 0
        ? []
        : [{ objectId, message: `${component.prototype.key} cannot go on hosts ${which}: ${listed(names)}.` }]
    return [
      ...refusing(strangers, 'outside the cluster'),
      ...refusing(
        resting.map(({ name }) => name),
        'in maintenance mode',
      ),
    ]
  })
  return [...misplaced, ...mappingViolations(withDelta(topology, delta))]
}

/** Commits a delta unless something stands against it. Locks are the caller's concern. */
export function commitChecked(store: Store, topology: ClusterTopology, { add, remove }: MappingDelta): MappingChange {
  const problems = deltaViolations(topology, { add, remove }).map(({ message }) => ({ message }))
  refuseIfAny(problems, `The mapping of ${topology.cluster.name} was not saved.`)
  return applyDelta(store, { add, remove: remove.filter(({ hostId }) => topology.hosts.has(hostId)) })
}

/** A save is a difference, so it keeps whatever others changed meanwhile, and the rules are checked on the sum. */
export function saveMapping(store: Store, clusterId: number, delta: MappingDelta): MappingChange {
  return store.transaction(() => {
    const topology = readTopology(store, clusterId)
    refuseIfLocked(store, topology.cluster)
    return commitChecked(store, topology, delta)
  })
}
