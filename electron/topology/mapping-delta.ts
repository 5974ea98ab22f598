import type { MappingDelta, Placement } from '../../shared/model.ts'
import type { MappingRule } from '../bundles/adcm/model.ts'
import { componentsOf, findComponent, type ClusterTopology } from './cluster-topology.ts'

export function sizeOf({ add, remove }: MappingDelta): number {
  return add.length + remove.length
}

/** The part of a delta that would change the mapping if it were committed now. */
export function uncommitted(topology: ClusterTopology, { add, remove }: MappingDelta): MappingDelta {
  const mapped = new Map(componentsOf(topology).map(({ id, hostIds }) => [id, hostIds]))
  const isMapped = ({ componentId, hostId }: Placement): boolean | undefined => mapped.get(componentId)?.has(hostId)
  return {
    add: add.filter((placement) => topology.hosts.has(placement.hostId) && isMapped(placement) === false),
    remove: remove.filter(isMapped),
  }
}

/** Rules about components that the cluster lacks cover nothing. */
export function splitByRules(
  topology: ClusterTopology,
  delta: MappingDelta,
  rules: readonly MappingRule[],
): Record<'covered' | 'uncovered', MappingDelta> {
  function part(action: MappingRule['action'], covered: boolean): Placement[] {
    const named = rules.filter((rule) => rule.action === action).map((rule) => findComponent(topology, rule)?.id)
    return delta[action].filter(({ componentId }) => named.includes(componentId) === covered)
  }
  return {
    covered: { add: part('add', true), remove: part('remove', true) },
    uncovered: { add: part('add', false), remove: part('remove', false) },
  }
}

export function withoutHosts({ add, remove }: MappingDelta, hostIds: ReadonlySet<number>): MappingDelta {
  const stays = ({ hostId }: Placement): boolean => !hostIds.has(hostId)
  return { add: add.filter(stays), remove: remove.filter(stays) }
}

export interface Intent {
  action: MappingRule['action']
  componentId: number
  /** The hosts that the component is on in the committed mapping. */
  mapped: ReadonlySet<number>
  hostIds: ReadonlySet<number>
}

/**
 * The delta after which the component is on the hosts, or off them. It gains only what differs from the mapping, and
 * loses what it held to the contrary. `count` is the number of hosts for which anything changed.
 */
export function stage(
  delta: MappingDelta,
  { action, componentId, mapped, hostIds }: Intent,
): { delta: MappingDelta; count: number } {
  const opposite = action === 'add' ? 'remove' : 'add'
  const isMeant = (placement: Placement): boolean =>
    placement.componentId === componentId && hostIds.has(placement.hostId)
  const held = (side: MappingRule['action']): Set<number> =>
    new Set(delta[side].filter(isMeant).map(({ hostId }) => hostId))
  const differing = action === 'add' ? hostIds.difference(mapped) : hostIds.intersection(mapped)
  const fresh = differing.difference(held(action))
  return {
    delta: {
      ...delta,
      [action]: [...delta[action], ...Array.from(fresh, (hostId) => ({ componentId, hostId }))],
      [opposite]: delta[opposite].filter((placement) => !isMeant(placement)),
    },
    count: fresh.size + held(opposite).difference(fresh).size,
  }
}
