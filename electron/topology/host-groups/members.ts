import { and, eq, not, sql, type SQL } from 'drizzle-orm'
import { GROUP_RULES } from '../../../shared/host-groups.ts'
import { refuseIfAny, type Problem } from '../../../shared/problem.ts'
import { hostGroupMembers, hostGroups, objects, placements } from '../../store/schema/topology.ts'
import type { HostGroupRow, ObjectRow } from '../../store/schema/topology.ts'
import { isAmong, rowsOf } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import { naming } from '../host-names.ts'
import { getObject } from '../objects.ts'

export interface MembershipChange {
  group: HostGroupRow
  mode: 'add' | 'remove' | 'replace'
  hostIds: readonly number[]
}

export interface MembershipResult {
  added: number
  removed: number
}

/** The ids of each group's hosts, in order. An empty group has an empty list. */
export function readMembers(store: Store, groupIds: readonly number[]): Map<number, number[]> {
  const members = new Map(groupIds.map((id): [number, number[]] => [id, []]))
  const rows = store.db
    .select()
    .from(hostGroupMembers)
    .where(isAmong(hostGroupMembers.groupId, groupIds))
    .orderBy(hostGroupMembers.groupId, hostGroupMembers.hostId)
    .all()
  for (const { groupId, hostId } of rows) members.get(groupId)!.push(hostId)
  return members
}

/** All removals precede all additions, so one call can move a host between config groups. One result for each change. */
export function changeMembers(store: Store, changes: readonly MembershipChange[]): MembershipResult[] {
  return store.transaction(() => {
    const removed = changes.map((change) => removeMembers(store, change))
    return changes.map((change, index) => ({ added: addMembers(store, change), removed: removed[index]! }))
  })
}

function removeMembers(store: Store, { group, mode, hostIds }: MembershipChange): number {
  if (mode === 'add') return 0
  const listed = isAmong(hostGroupMembers.hostId, hostIds)
  const leaving = and(eq(hostGroupMembers.groupId, group.id), mode === 'remove' ? listed : not(listed))
  return store.db.delete(hostGroupMembers).where(leaving).run().changes
}

function addMembers(store: Store, { group, mode, hostIds }: MembershipChange): number {
  if (mode === 'remove') return 0
  const wanted = rowsOf(hostIds)
  refuseIfAny(
    [...strangerProblems(store, group, wanted), ...rivalProblems(store, group, wanted)],
    `Some hosts cannot join the ${GROUP_RULES[group.type].noun} "${group.name}".`,
  )
  return store.db.run(sql`
    insert or ignore into ${hostGroupMembers} (group_id, host_id) select ${group.id}, value from ${wanted}`).changes
}

/** Whether the row named `host` may be in a group of this owner. */
export function mayJoin({ id, type }: ObjectRow): SQL {
  if (type === 'cluster') return sql`host.type = 'host' and host.cluster_id = ${id}`
  if (type === 'provider') return sql`host.type = 'host' and host.parent_id = ${id}`
  return sql`exists (
    select 1 from ${placements} placed cross join ${objects} component on component.id = placed.component_id
    where placed.host_id = host.id and ${id} in (component.id, component.parent_id))`
}

function strangerProblems(store: Store, group: HostGroupRow, wanted: SQL): Problem[] {
  const owner = getObject(store, group.ownerId)
  const strangers = store.db.all<{ name: string }>(sql`
    select coalesce(host.name, 'id ' || wanted.value) as name from ${wanted} wanted
    left join ${objects} host on host.id = wanted.value where (${mayJoin(owner)}) is not true`)
  return owner.type === 'cluster' || owner.type === 'provider'
    ? naming(strangers, `Not among the hosts of ${owner.name}`, "A group holds only its owner's hosts.")
    : naming(strangers, `Not mapped to ${owner.prototype!.key}`, 'Commit the mapping first, or use a cluster group.')
}

function rivalProblems(store: Store, group: HostGroupRow, wanted: SQL): Problem[] {
  if (group.type !== 'config_host_group') return []
  const taken = store.db.all<{ name: string; rival: string }>(sql`
    select host.name, rival.name as rival from ${hostGroups} rival
    cross join ${hostGroupMembers} member on member.group_id = rival.id
    cross join ${objects} host on host.id = member.host_id
    where rival.owner_id = ${group.ownerId} and rival.type = ${group.type} and rival.id != ${group.id}
      and +member.host_id in (select value from ${wanted})`)
  return [...Map.groupBy(taken, ({ rival }) => rival)].flatMap(([rival, hosts]) =>
    naming(hosts, `Already in "${rival}"`, 'A host is in at most one config host group of each owner.'),
  )
}
