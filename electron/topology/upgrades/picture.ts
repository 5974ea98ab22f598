import type { Placement } from '../../../shared/model.ts'
import { hostGroups, type HostGroupRow } from '../../store/schema/topology.ts'
import { isAmong } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import { currentGroupRevisions, currentRevisions } from '../config/revisions.ts'
import { CONFIG_DOCUMENT, type Snapshot } from '../config/snapshot.ts'
import { readGroups } from '../host-groups/groups.ts'
import { readMembers } from '../host-groups/members.ts'
import { idsOf, placementsOf, type Member } from './family.ts'

export type PicturedMember = Member & { config?: Snapshot }
export type PicturedGroup = HostGroupRow & { hostIds: number[]; config?: Snapshot }

/** A family at one moment, secrets included. */
export interface Picture {
  members: PicturedMember[]
  groups: PicturedGroup[]
  placements: Placement[]
}

export function pictureOf(store: Store, family: readonly Member[]): Picture {
  const configs = currentRevisions<Snapshot>(store, idsOf(family), CONFIG_DOCUMENT)
  const groups = readGroups(store, isAmong(hostGroups.ownerId, idsOf(family)))
  const hostIds = readMembers(store, idsOf(groups))
  const overrides = currentGroupRevisions<Snapshot>(store, idsOf(groups))
  return {
    members: family.map((member) => ({ ...member, config: configs.get(member.id)?.content })),
    groups: groups.map((group) => ({
      ...group,
      hostIds: hostIds.get(group.id)!,
      config: overrides.get(group.id)?.content,
    })),
    placements: placementsOf(store, family),
  }
}

export function byId<Row extends { id: number }>(rows: readonly Row[]): Map<number, Row> {
  return new Map(rows.map((row) => [row.id, row]))
}
