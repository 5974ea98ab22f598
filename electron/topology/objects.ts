import { and, eq, sql, type SQL } from 'drizzle-orm'
import { randomUUID } from 'node:crypto'
import type { ObjectRef, ObjectType } from '../../shared/model.ts'
import { Refusal } from '../../shared/problem.ts'
import type { Prototype, StateChange } from '../bundles/adcm/model.ts'
import { prototypes } from '../store/schema/bundles.ts'
import { objects, type ObjectRow } from '../store/schema/topology.ts'
import { isAmong, rowsOf } from '../store/sets.ts'
import type { Store } from '../store/store.ts'

export type StoredPrototype = Prototype & { id: number; bundleId: number }

/** The prototype is null for a host without a provider, and for a cluster that is not ADCM's. */
export type TopologyObject = ObjectRow & { prototype: StoredPrototype | null }

export function readPrototypes(store: Store, condition: SQL | undefined): StoredPrototype[] {
  const rows = store.db.select().from(prototypes).where(condition).orderBy(prototypes.id).all()
  return rows.map(({ id, bundleId, definition }) => ({ ...(definition as Prototype), id, bundleId }))
}

/** In order of id, in two statements. */
export function readObjects(store: Store, condition: SQL | undefined): TopologyObject[] {
  const rows = store.db.select().from(objects).where(condition).orderBy(objects.id).all()
  const used = readPrototypes(store, isAmong(prototypes.id, new Set(rows.flatMap((row) => row.prototypeId ?? []))))
  const byId = new Map<number | null, StoredPrototype>(used.map((prototype) => [prototype.id, prototype]))
  return rows.map((row) => Object.assign(row, { prototype: byId.get(row.prototypeId) ?? null }))
}

/** Refuses unless every id names an object, of the type if one is given. */
export function getObjects(store: Store, ids: readonly number[], type?: ObjectType): TopologyObject[] {
  const found = readObjects(store, and(isAmong(objects.id, ids), type && eq(objects.type, type)))
  const foundIds = new Set(found.map(({ id }) => id))
  const missing = ids.find((id) => !foundIds.has(id))
  if (missing === undefined) return found
  throw new Refusal('not-found', `There is no ${type ?? 'object'} with id ${missing}. It may have been deleted.`)
}

export function getObject(store: Store, id: number, type?: ObjectType): TopologyObject {
  return getObjects(store, [id], type)[0]!
}

/** The cluster that an object is or belongs to. */
export function clusterIdOf(object: Pick<ObjectRow, 'id' | 'type' | 'clusterId'>): number | null {
  return object.type === 'cluster' ? object.id : object.clusterId
}

export function displayNameOf({ type, name, prototype }: TopologyObject): string {
  return prototype && (type === 'service' || type === 'component') ? prototype.displayName : name
}

export function refOf(object: TopologyObject): ObjectRef {
  return { id: object.id, type: object.type, name: displayNameOf(object), clusterId: object.clusterId }
}

export type NewObject = Pick<ObjectRow, 'type' | 'name'> &
  Partial<Pick<ObjectRow, 'description' | 'prototypeId' | 'clusterId' | 'parentId' | 'clusterKind'>>

/** One statement for any number of objects. Returns their ids in the order given. */
export function insertObjects(store: Store, wanted: readonly NewObject[]): number[] {
  const rows = rowsOf(wanted.map((object) => ({ description: '', ...object, uuid: randomUUID() })))
  const inserted = store.db.all<{ id: number }>(sql`
    insert into ${objects} (type, name, description, uuid, prototype_id, cluster_id, parent_id, cluster_kind)
    select value ->> 'type', value ->> 'name', value ->> 'description', value ->> 'uuid', value ->> 'prototypeId',
      value ->> 'clusterId', value ->> 'parentId', value ->> 'clusterKind'
    from ${rows} order by key returning id`)
  return inserted.map(({ id }) => id).sort((left, right) => left - right)
}

/** Sets the state, if the change names one, and the multi-states. Returns whether anything changed. */
export function changeState(store: Store, objectId: number, change: Partial<StateChange>): boolean {
  const before = getObject(store, objectId)
  const state = change.state ?? before.state
  const multiState = [...new Set([...before.multiState, ...(change.set ?? [])])]
    .filter((name) => !change.unset?.includes(name))
    .sort()
  store.db.update(objects).set({ state, multiState }).where(eq(objects.id, objectId)).run()
  return state !== before.state || JSON.stringify(multiState) !== JSON.stringify(before.multiState)
}

/** An object without a bundle has no id to give, and gets none. */
export function bundlePrototypes(store: Store, bundleId: number | undefined, type: ObjectType): StoredPrototype[] {
  if (bundleId === undefined) return []
  return readPrototypes(store, and(eq(prototypes.bundleId, bundleId), eq(prototypes.type, type)))
}

/** The services that a cluster's bundle defines, added or not. */
export function offeredServices(store: Store, cluster: TopologyObject): StoredPrototype[] {
  return bundlePrototypes(store, cluster.prototype?.bundleId, 'service')
}
