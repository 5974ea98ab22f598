import { and, eq, inArray, or, sql } from 'drizzle-orm'
import type { Placement } from '../../../shared/model.ts'
import type { Parameter } from '../../../shared/parameters.ts'
import { Refusal } from '../../../shared/problem.ts'
import { prototypes } from '../../store/schema/bundles.ts'
import { objects, placements, type ObjectRow } from '../../store/schema/topology.ts'
import { isAmong, rowsOf } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import { planCarryOver, type ConfigCarryOver } from '../config/carry-over.ts'
import { getObject, readObjects, readPrototypes, type StoredPrototype } from '../objects.ts'
import { applyDelta } from '../placements.ts'
import { addMissingComponents, deleteServices } from '../services.ts'

// A family changes its bundle as one: a cluster with its services and components, or a provider with its hosts.

export type Member = ObjectRow & { prototype: StoredPrototype }

/** `next` is absent where the other bundle has no counterpart. */
export interface Move {
  member: Member
  next: StoredPrototype | undefined
}

export function headIdOf({ id, type, parentId, clusterId }: ObjectRow): number {
  return (type === 'host' ? parentId : clusterId) ?? id
}

export function getHead(store: Store, objectId: number): Member {
  const { prototype, ...object } = getObject(store, objectId)
  if (prototype && (object.type === 'cluster' || object.type === 'provider')) return { ...object, prototype }
  throw new Refusal('invalid', `${object.name} is not a cluster or provider of an ADCM bundle, so it has no upgrades.`)
}

export function familyOf(store: Store, { id, type }: ObjectRow): Member[] {
  const below =
    type === 'provider'
      ? eq(objects.parentId, id)
      : and(eq(objects.clusterId, id), inArray(objects.type, ['service', 'component']))
  return readObjects(store, or(eq(objects.id, id), below)) as Member[]
}

export function labelOf({ type, name, prototype }: Member): string {
  return `${type} ${type === 'component' ? prototype.key : name}`
}

export function idsOf(rows: readonly { id: number }[]): number[] {
  return rows.map(({ id }) => id)
}

export function placementsOf(store: Store, members: readonly ObjectRow[]): Placement[] {
  return store.db
    .select()
    .from(placements)
    .where(isAmong(placements.componentId, idsOf(members)))
    .all()
}

/** Counterparts go by name. Hosts are never deleted: one whose prototype is gone takes the bundle's first. */
export function movesTo(store: Store, family: readonly Member[], bundleId: number): Move[] {
  const defined = Map.groupBy(readPrototypes(store, eq(prototypes.bundleId, bundleId)), ({ type }) => type)
  return family.map((member) => {
    const alike = defined.get(member.type) ?? []
    const namesake = alike.find(({ key }) => key === member.prototype.key)
    return { member, next: member.type === 'host' ? (namesake ?? alike[0]) : namesake }
  })
}

/** `parametersOf` gives the list that a member's stored values belong to. */
export function planConfigs(
  store: Store,
  moves: readonly Move[],
  parametersOf = ({ prototype }: Member): readonly Parameter[] => prototype.config,
): ConfigCarryOver[] {
  const holders = moves.filter(({ member }) => member.originalId === null)
  return [...Map.groupBy(holders, ({ member }) => parametersOf(member))].flatMap(([from, alike]) =>
    planCarryOver(
      store,
      alike.map(({ member }) => member.id),
      from,
      alike[0]!.next?.config ?? [],
    ),
  )
}

/** Gives each member its new prototype, deletes those that have none, and creates the components that services gain. */
export function applyMoves(store: Store, moves: readonly Move[], bundleId: number): void {
  const leaving = moves.flatMap(({ member, next }) => (next ? [] : member))
  applyDelta(store, { add: [], remove: placementsOf(store, leaving) })
  deleteServices(store, idsOf(leaving))
  const staying = moves.filter(({ next }) => next)
  store.db.run(sql`
    update ${objects} set prototype_id = move.value ->> 1
    from ${rowsOf(staying.map(({ member, next }) => [member.id, next!.id]))} move where objects.id = move.value ->> 0`)
  addMissingComponents(
    store,
    staying.flatMap(({ member }) => (member.type === 'service' ? member : [])),
    readPrototypes(store, eq(prototypes.bundleId, bundleId)),
  )
}
