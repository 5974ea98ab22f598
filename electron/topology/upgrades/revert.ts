import { eq, sql } from 'drizzle-orm'
import { defaultOf, fieldsOf } from '../../../shared/form-fields.ts'
import type { Placement } from '../../../shared/model.ts'
import { Refusal } from '../../../shared/problem.ts'
import { sameValue, type Value } from '../../../shared/value.ts'
import { binds } from '../../store/schema/binds.ts'
import { prototypes } from '../../store/schema/bundles.ts'
import { hostGroupMembers, hostGroups, objects } from '../../store/schema/topology.ts'
import { rowsOf } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import { appendRevisions } from '../config/revisions.ts'
import { CONFIG_DOCUMENT, type Snapshot } from '../config/snapshot.ts'
import { findGroup } from '../host-groups/groups.ts'
import { mayJoin } from '../host-groups/members.ts'
import { getObject, readPrototypes } from '../objects.ts'
import { applyDelta } from '../placements.ts'
import { lossesIn } from './effects.ts'
import { familyOf, labelOf, placementsOf, planConfigs, type Member } from './family.ts'
import { byId, pictureOf, type PicturedGroup } from './picture.ts'
import { dropRestorePoint, type RestorePoint, type SavedMember } from './restore-point.ts'
import { moveFamily } from './switch.ts'

const NOTE = { message: 'Revert the upgrade', author: null }

/** What was saved, by the id that it has now. */
type Saved<Row> = Map<number, Row>

/** Brings back deleted services and components under their old ids. One that was added again stands in for its namesake. */
function reviveMembers(store: Store, head: Member, point: RestorePoint): Saved<SavedMember> {
  const address = (type: string, id: number, key: string): string => `${type} ${type === 'host' ? id : key}`
  const present = new Map(
    familyOf(store, head).map(({ type, id, prototype }) => [address(type, id, prototype.key), id]),
  )
  const defined = readPrototypes(store, eq(prototypes.bundleId, point.bundleId))
  const idNow = new Map<number | null, number>()
  const saved: Saved<SavedMember> = new Map()
  for (const member of point.members) {
    const { key, config: _config, ...row } = member
    const presentId = present.get(address(row.type, row.id, key))
    if (presentId === undefined && row.type === 'host') continue
    if (presentId === undefined) {
      const prototype = defined.find((each) => each.type === row.type && each.key === key)
      if (!prototype)
        throw new Refusal('conflict', `The old bundle no longer defines the ${row.type} ${key}. Reload it as it was.`)
      const parentId = idNow.get(row.parentId) ?? null
      store.db
        .insert(objects)
        .values({ ...row, prototypeId: prototype.id, parentId })
        .run()
    }
    idNow.set(row.id, presentId ?? row.id)
    saved.set(presentId ?? row.id, member)
  }
  return saved
}

function restoreStates(store: Store, saved: Saved<SavedMember>): void {
  const rows = rowsOf([...saved].map(([id, { state, multiState }]) => [id, state, multiState]))
  store.db.run(sql`
    update ${objects} set state = saved.value ->> 1, multi_state = saved.value -> 2
    from ${rows} saved where objects.id = saved.value ->> 0`)
}

/** Returns the placements made since, which it removes. */
function restoreMapping(store: Store, head: Member, wanted: Placement[], saved: Saved<SavedMember>): Placement[] {
  const keyOf = ({ componentId, hostId }: Placement): string => `${componentId} ${hostId}`
  const keys = new Set(wanted.map(keyOf))
  const components = familyOf(store, head).filter(({ id }) => saved.has(id))
  const remove = placementsOf(store, components).filter((placement) => !keys.has(keyOf(placement)))
  applyDelta(store, { add: wanted, remove })
  return remove
}

/** A host that has left the owner, or joined another of its config groups, stays out. */
function restoreGroup(store: Store, { hostIds, config: _config, ...row }: PicturedGroup): number {
  store.db.insert(hostGroups).values(row).onConflictDoNothing().run()
  const { id } = findGroup(store, row) ?? row
  store.db.run(sql`
    insert or ignore into ${hostGroupMembers} (group_id, host_id)
    select ${id}, host.id from ${rowsOf(hostIds)} wanted cross join ${objects} host on host.id = wanted.value
    where ${mayJoin(getObject(store, row.ownerId))} and not exists (
      select 1 from ${hostGroupMembers} member cross join ${hostGroups} rival on rival.id = member.group_id
      where member.host_id = host.id and rival.owner_id = ${row.ownerId}
        and rival.type = ${row.type} and rival.type = 'config_host_group')`)
  return id
}

function restoreBinds(store: Store, pairs: readonly (readonly [importerId: number, exporterId: number])[]): void {
  store.db.run(sql`
    insert or ignore into ${binds} (importer_id, exporter_id) select importer.id, exporter.id from ${rowsOf(pairs)} pair
    join ${objects} importer on importer.id = pair.value ->> 0 join ${objects} exporter on exporter.id = pair.value ->> 1`)
}

/** The paths that were set since the upgrade: they hold neither the saved value nor their default. */
function setSince(now: Snapshot | undefined, saved: Snapshot | undefined, defaults: [string, Value][]): string[] {
  const known = [new Map(saved?.values), new Map(defaults)]
  return (now?.values ?? [])
    .filter(([path, value]) => !known.some((values) => values.has(path) && sameValue(values.get(path)!, value)))
    .map(([path]) => path)
}

/** Returns the names of the values that it overwrites. */
function restoreConfigs(
  store: Store,
  head: Member,
  members: Saved<SavedMember>,
  groups: Saved<PicturedGroup>,
): string[] {
  const now = pictureOf(store, familyOf(store, head))
  const owners = byId(now.members)
  const documents = [
    ...now.members.map((member) => ({
      address: { objectId: member.id },
      label: labelOf(member),
      current: member.config,
      saved: members.get(member.id),
      parameters: member.prototype.config,
    })),
    ...now.groups.map(({ id, ownerId, name, config }) => ({
      address: { objectId: ownerId, groupId: id },
      label: `group ${name} of ${labelOf(owners.get(ownerId)!)}`,
      current: config,
      saved: groups.get(id),
      parameters: [],
    })),
  ].filter(({ current, saved }) => saved && !sameValue(current ?? null, saved.config ?? null, true))
  const content = (saved?: Snapshot): Snapshot => saved ?? { values: [], secrets: [] }
  appendRevisions(
    store,
    documents.map(({ address, saved }) => ({ ...address, document: CONFIG_DOCUMENT, content: content(saved!.config) })),
    NOTE,
  )
  return documents.flatMap(({ label, current, saved, parameters }) => {
    const defaults = fieldsOf(parameters).map(({ path, parameter }): [string, Value] => [path, defaultOf(parameter)])
    return setSince(current, saved!.config, defaults).map((path) => `${path} of ${label}`)
  })
}

/** Puts a family back as the restore point has it, and names what was set since and is lost. Call it in a transaction. */
export function revertUpgrade(store: Store, head: Member, point: RestorePoint): string[] {
  const members = reviveMembers(store, head, point)
  const ids = new Map([...members].map(([id, member]) => [member.id, id]))
  const idNow = (id: number): number => ids.get(id) ?? id
  restoreStates(store, members)
  const wanted = point.placements.map(({ componentId, hostId }) => ({ componentId: idNow(componentId), hostId }))
  const unmapped = new Set(restoreMapping(store, head, wanted, members).map(({ componentId }) => componentId))
  const groups = new Map(
    point.groups.map((group) => [restoreGroup(store, { ...group, ownerId: idNow(group.ownerId) }), group]),
  )
  restoreBinds(
    store,
    point.binds.map(({ importerId, exporterId }) => [idNow(importerId), idNow(exporterId)]),
  )
  const overwritten = restoreConfigs(store, head, members, groups)
  // What was added since moves to the old bundle by the rules of an upgrade.
  const effects = moveFamily(store, head, point.bundleId, NOTE.message, (moves) =>
    planConfigs(store, moves, ({ id, prototype }) => {
      const saved = members.get(id)
      return saved ? point.parameters[saved.prototypeId]! : prototype.config
    }),
  )
  dropRestorePoint(store, head.id)
  const placed = [...unmapped].map((id) => `later mapping of component ${members.get(id)!.key}`)
  return [...overwritten, ...placed, ...lossesIn(effects)]
}
