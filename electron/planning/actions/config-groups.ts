import { and, eq } from 'drizzle-orm'
import { nest } from '../../../shared/form-fields.ts'
import type { Mapping } from '../../../shared/value.ts'
import { hostGroups, type HostGroupRow, type ObjectRow } from '../../store/schema/topology.ts'
import { isAmong } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import { readConfigs } from '../../topology/config/current.ts'
import { readOverrides } from '../../topology/config/overrides.ts'
import { readGroups } from '../../topology/host-groups/groups.ts'
import { readMembers } from '../../topology/host-groups/members.ts'
import type { Handover } from './handover.ts'
import { configuredIn, type Scope } from './scope.ts'

/** What playbooks read on a group's hosts in place of its owner's configuration. */
export interface Override {
  groupId: number
  config: Mapping
}

/** The hosts that are in exactly the same config host groups. */
export interface OverrideSet {
  name: string
  hosts: string[]
  /** By the owner's id. */
  overrides: Map<number, Override>
}

/** By the group's id. Each is converted once, however many sets it is part of. */
function groupConfigs(
  store: Store,
  groups: readonly HostGroupRow[],
  owners: ReadonlyMap<number, ObjectRow>,
  handover: Handover,
): Map<number, Mapping> {
  const configs = readConfigs(store, new Set(groups.map(({ ownerId }) => ownerId)))
  const overrides = readOverrides(
    store,
    groups.map(({ id }) => id),
  )
  return new Map(
    groups.map(({ id, ownerId }) => {
      const { parameters = [], values = [] } = configs.get(ownerId) ?? {}
      const form = nest(parameters, new Map([...values, ...(overrides.get(id) ?? [])]))
      return [id, handover.convert(`${owners.get(ownerId)!.type}.${ownerId}.group.${id}`, { parameters, form })]
    }),
  )
}

export function overrideSets(store: Store, scope: Scope, handover: Handover): OverrideSet[] {
  const owners = new Map(configuredIn(scope).map((owner) => [owner.id, owner]))
  const groups = readGroups(
    store,
    and(isAmong(hostGroups.ownerId, owners.keys()), eq(hostGroups.type, 'config_host_group')),
  )
  const members = readMembers(
    store,
    groups.map(({ id }) => id),
  )
  const groupsOf = new Map(scope.hosts.map(({ id }): [number, HostGroupRow[]] => [id, []]))
  for (const group of groups) for (const hostId of members.get(group.id)!) groupsOf.get(hostId)?.push(group)

  const configs = groupConfigs(store, [...new Set([...groupsOf.values()].flat())], owners, handover)
  const sets = Map.groupBy(
    scope.hosts.filter(({ id }) => groupsOf.get(id)!.length > 0),
    (host) => ['chg', ...groupsOf.get(host.id)!.map(({ id }) => id)].join('_'),
  )
  return [...sets].map(([name, hosts]) => ({
    name,
    hosts: hosts.map((host) => host.name),
    overrides: new Map(
      groupsOf.get(hosts[0]!.id)!.map(({ id, ownerId }) => [ownerId, { groupId: id, config: configs.get(id)! }]),
    ),
  }))
}
