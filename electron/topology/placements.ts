import { sql, type SQL } from 'drizzle-orm'
import type { MappingDelta, Placement } from '../../shared/model.ts'
import { hostGroupMembers, hostGroups, objects, placements } from '../store/schema/topology.ts'
import { rowsOf } from '../store/sets.ts'
import type { Store } from '../store/store.ts'

export interface MappingChange {
  added: number
  removed: number
}

/**
 * Commits a delta with no check of the bundle's rules, and counts what really changed. A placement whose host or
 * component has left the cluster since the delta was made is passed over.
 */
export function applyDelta(store: Store, { add, remove }: MappingDelta): MappingChange {
  return store.transaction(() => {
    const removed = store.db.run(sql`delete from ${placements} where (component_id, host_id) in (${pairsOf(remove)})`)
    const added = store.db.run(sql`
      insert or ignore into ${placements} (component_id, host_id)
      select component.id, host.id from (${pairsOf(add)}) pair
      cross join ${objects} component on component.id = pair.component_id and component.type = 'component'
      cross join ${objects} host on host.id = pair.host_id and host.type = 'host'
      where host.cluster_id = component.cluster_id`)
    dropUnmappedFromGroups(store, new Set(remove.map(({ hostId }) => hostId)))
    return { added: added.changes, removed: removed.changes }
  })
}

function pairsOf(list: readonly Placement[]): SQL {
  const rows = rowsOf(list.map(({ componentId, hostId }) => [componentId, hostId]))
  return sql`select value ->> 0 as component_id, value ->> 1 as host_id from ${rows}`
}

/** A group of a service or component holds only hosts that are mapped to its owner. */
function dropUnmappedFromGroups(store: Store, hostIds: Set<number>): void {
  store.db.run(sql`
    delete from ${hostGroupMembers} as member
    where member.host_id in (select value from ${rowsOf(hostIds)})
      and exists (
        select 1 from ${hostGroups} host_group join ${objects} owner on owner.id = host_group.owner_id
        where host_group.id = member.group_id and owner.type in ('service', 'component')
          and not exists (
            select 1 from ${placements} placed cross join ${objects} component on component.id = placed.component_id
            where placed.host_id = member.host_id and owner.id in (component.id, component.parent_id)))`)
}
