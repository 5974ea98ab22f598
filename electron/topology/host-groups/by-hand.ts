import { eq, sql } from 'drizzle-orm'
import type { GroupHost, GroupSummary } from '../../../shared/contract/host-groups.ts'
import { hostGroupMembers, hostGroups, objects, type HostGroupRow } from '../../store/schema/topology.ts'
import type { Store } from '../../store/store.ts'
import { refuseIfLocked } from '../concerns/locks.ts'
import { readOverrides } from '../config/overrides.ts'
import { getObject } from '../objects.ts'
import { getGroup, readGroups } from './groups.ts'
import { mayJoin, readMembers } from './members.ts'

// Host groups as the operator sees and changes them.

/** A run's `target` must not change under it. Overrides, like any configuration, reach the run's next script. */
export function editableGroup(store: Store, groupId: number): HostGroupRow {
  const group = getGroup(store, groupId)
  if (group.type === 'action_host_group') refuseIfLocked(store, getObject(store, group.ownerId))
  return group
}

export function listGroups(store: Store, ownerId: number): GroupSummary[] {
  return summarize(store, readGroups(store, eq(hostGroups.ownerId, getObject(store, ownerId).id)))
}

export function summarize(store: Store, groups: readonly HostGroupRow[]): GroupSummary[] {
  const ids = groups.map(({ id }) => id)
  const [members, overrides] = [readMembers(store, ids), readOverrides(store, ids)]
  return groups.map((group) => ({
    ...group,
    hostCount: members.get(group.id)!.length,
    overrides: [...(overrides.get(group.id)?.keys() ?? [])],
  }))
}

export function listGroupHosts(store: Store, groupId: number): GroupHost[] {
  const { ownerId, type } = getGroup(store, groupId)
  const rows = store.db.all<Omit<GroupHost, 'member'> & { member: 0 | 1 }>(sql`
    select host.id, host.name,
      exists (select 1 from ${hostGroupMembers} where group_id = ${groupId} and host_id = host.id) as member,
      (select rival.name from ${hostGroupMembers} cross join ${hostGroups} rival on rival.id = group_id
        where host_id = host.id and rival.owner_id = ${ownerId} and rival.id != ${groupId}
          and rival.type = ${type} and rival.type = 'config_host_group') as heldBy
    from ${objects} host where ${mayJoin(getObject(store, ownerId))} order by host.id`)
  return rows.map((row) => ({ ...row, member: row.member === 1 }))
}
