import { eq, isNull, sql } from 'drizzle-orm'
import { connectionSettings, secretName } from '../../shared/connection.ts'
import type { Connection, ConnectionChanges, ConnectionView } from '../../shared/connection.ts'
import { Refusal } from '../../shared/problem.ts'
import { listed } from '../../shared/words.ts'
import { connections } from '../store/schema/connections.ts'
import { objects } from '../store/schema/topology.ts'
import { isAmong, rowsOf } from '../store/sets.ts'
import type { Store } from '../store/store.ts'

export interface HostConnection {
  id: number
  name: string
  clusterId: number | null
  /** The host whose settings these are: itself, or the original of a duplicate. */
  ownerId: number
  connection: Connection
}

/** Ids that name no host are left out. */
export function connectionsOf(store: Store, hostIds: readonly number[]): HostConnection[] {
  const ownerId = sql<number>`coalesce(${objects.originalId}, ${objects.id})`
  return store.db
    .select({ id: objects.id, name: objects.name, clusterId: objects.clusterId, ownerId, sealed: connections.sealed })
    .from(objects)
    .leftJoin(connections, eq(connections.hostId, ownerId))
    .where(sql`${isAmong(objects.id, hostIds)} and +${objects.type} = 'host'`)
    .orderBy(objects.id)
    .all()
    .map(({ sealed, ...host }) => ({ ...host, connection: sealed ? store.unseal<Connection>(sealed) : {} }))
}

export function requireConnections(store: Store, hostIds: readonly number[]): HostConnection[] {
  const found = connectionsOf(store, hostIds)
  const missing = new Set(hostIds).difference(new Set(found.map(({ id }) => id)))
  if (missing.size > 0) throw new Refusal('not-found', `No host has the id ${listed([...missing].map(String))}.`)
  return found
}

export function defaultConnection(store: Store): Connection {
  const row = store.db.select().from(connections).where(isNull(connections.hostId)).get()
  return row ? store.unseal(row.sealed) : {}
}

export function changed(connection: Connection, changes: ConnectionChanges): Connection {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined)
  const merged = Object.entries({ ...connection, ...Object.fromEntries(given) })
  return Object.fromEntries(merged.filter(([, value]) => value !== null))
}

/** A change to a duplicate goes to its original. */
export function setConnections(store: Store, hostIds: readonly number[], changes: ConnectionChanges): void {
  const rows = requireConnections(store, hostIds).map(({ ownerId, connection }) => [
    ownerId,
    store.seal(changed(connection, changes)).toString('hex'),
  ])
  store.db.run(sql`
    insert into ${connections} (host_id, sealed) select value ->> 0, unhex(value ->> 1) from ${rowsOf(rows)} where true
    on conflict (host_id) do update set sealed = excluded.sealed`)
}

export function setDefaultConnection(store: Store, changes: ConnectionChanges): void {
  store.transaction(() => {
    const sealed = store.seal(changed(defaultConnection(store), changes))
    store.db.delete(connections).where(isNull(connections.hostId)).run()
    store.db.insert(connections).values({ sealed }).run()
  })
}

export function secretsOf(connection: Connection): string[] {
  return secretName.options.flatMap((name) => connection[name] ?? [])
}

/** What the connections have in common, without their secrets. */
export function viewOf(all: readonly Connection[]): ConnectionView {
  const [first = {}] = all
  const mixed = connectionSettings.keyof().options.filter((name) => all.some((other) => other[name] !== first[name]))
  return {
    settings: connectionSettings.parse(changed(first, Object.fromEntries(mixed.map((name) => [name, null])))),
    secrets: secretName.options.filter((name) => all.some((connection) => name in connection)),
    mixed,
  }
}
