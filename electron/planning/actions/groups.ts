import type { MappingDelta, Placement } from '../../../shared/model.ts'
import { componentsOf, mappedHostIds, withDelta, type ClusterTopology } from '../../topology/cluster-topology.ts'
import { ownerGroup, type Scope } from './scope.ts'

/** What a run adds to the inventory's groups. */
export interface RunGroups {
  delta: MappingDelta
  /** The host of a host action, or the members of an action host group. */
  targetIds: number[]
}

type GroupOfIds = [name: string, hostIds: Iterable<number>]

function deltaGroups(topology: ClusterTopology, suffix: string, changes: readonly Placement[]): GroupOfIds[] {
  const byComponent = Map.groupBy(changes, ({ componentId }) => componentId)
  return componentsOf(topology).map(({ id, prototype }) => [
    `${prototype.key}.${suffix}`,
    (byComponent.get(id) ?? []).map(({ hostId }) => hostId).sort((left, right) => left - right),
  ])
}

function clusterGroups(topology: ClusterTopology, delta: MappingDelta): GroupOfIds[] {
  const groups: GroupOfIds[] = [
    ['CLUSTER', topology.hosts.keys()],
    ...withDelta(topology, delta).services.flatMap(({ name, components }): GroupOfIds[] => [
      [name, mappedHostIds(components)],
      ...components.map(({ prototype, hostIds }): GroupOfIds => [prototype.key, hostIds]),
    ]),
    ...deltaGroups(topology, 'add', delta.add),
    ...deltaGroups(topology, 'remove', delta.remove),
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

/** Group name to host names. Empty groups are left out. */
export function inventoryGroups(scope: Scope, { delta, targetIds }: RunGroups): Map<string, string[]> {
  const names = new Map(scope.hosts.map(({ id, name }) => [id, name]))
  const groups: GroupOfIds[] =
    scope.side === 'cluster'
      ? [...clusterGroups(scope.topology, delta), ['target', targetIds]]
      : [[ownerGroup(scope.owner), names.keys()]]
  const named = groups.map(([group, hostIds]): [string, string[]] => [
    group,
    [...hostIds].flatMap((id) => names.get(id) ?? []),
  ])
  return new Map(named.filter(([, hosts]) => hosts.length > 0))
}
