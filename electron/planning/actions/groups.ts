import type { MappingDelta } from '../../../shared/model.ts'
import { componentsOf, mappedHostIds, withDelta, type ClusterTopology } from '../../topology/cluster-topology.ts'
import { ownerGroup, type Scope } from './scope.ts'

/** What a run adds to the inventory's groups. */
export interface RunGroups {
  delta: MappingDelta
  /** The host of a host action, or the members of an action host group. */
  targetIds: number[]
}

type GroupOfIds = [name: string, hostIds: Iterable<number>]

function deltaGroups(topology: ClusterTopology, delta: MappingDelta): GroupOfIds[] {
  return (['add', 'remove'] as const).flatMap((side) => {
    const byComponent = Map.groupBy(delta[side], ({ componentId }) => componentId)
    return componentsOf(topology).map(({ id, prototype }): GroupOfIds => [
      `${prototype.key}.${side}`,
      (byComponent.get(id) ?? []).map(({ hostId }) => hostId).sort((left, right) => left - right),
    ])
  })
}

function clusterGroups(topology: ClusterTopology, delta: MappingDelta): GroupOfIds[] {
  const groups: GroupOfIds[] = [
    ['CLUSTER', topology.hosts.keys()],
    ...withDelta(topology, delta).services.flatMap(({ name, components }): GroupOfIds[] => [
      [name, mappedHostIds(components)],
      ...components.map(({ prototype, hostIds }): GroupOfIds => [prototype.key, hostIds]),
    ]),
    ...deltaGroups(topology, delta),
  ]
  return groups.flatMap(([name, hostIds]): GroupOfIds[] => {
    const { on = [], off = [] } = Object.groupBy(hostIds, (id) =>
      topology.hosts.get(id)?.maintenance === 'on' ? 'on' : 'off',
    )
    return [
      [name, off],
      [`${name}.maintenance_mode`, on],
    ]
  })
}

function withHostNames({ hosts }: Scope, groups: readonly GroupOfIds[]): [name: string, hosts: string[]][] {
  const names = new Map(hosts.map(({ id, name }) => [id, name]))
  return groups
    .map(([group, hostIds]): [string, string[]] => [group, [...hostIds].flatMap((id) => names.get(id) ?? [])])
    .filter(([, members]) => members.length > 0)
}

/** The `.add` and `.remove` groups of a delta. */
export function changedGroups(scope: Scope, delta: MappingDelta): [name: string, hosts: string[]][] {
  return scope.side === 'cluster' ? withHostNames(scope, deltaGroups(scope.topology, delta)) : []
}

/** Group name to host names. Empty groups are left out. */
export function inventoryGroups(scope: Scope, { delta, targetIds }: RunGroups): Map<string, string[]> {
  const groups: GroupOfIds[] =
    scope.side === 'cluster'
      ? [...clusterGroups(scope.topology, delta), ['target', targetIds]]
      : [[ownerGroup(scope.owner), scope.hosts.map(({ id }) => id)]]
  return new Map(withHostNames(scope, groups))
}
