import { and, eq, sql } from 'drizzle-orm'
import { entityStatus, variableSnapshots } from '../../store/schema/tdp-status.ts'
import { objects } from '../../store/schema/topology.ts'
import { isAmong, rowsOf } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import type { Snapshot } from '../tdp-variables/files.ts'

/** What has been done to one service or component on one host. Noops record theirs on the host null. */
export interface LedgerRow {
  entity: string
  host: string | null
  /** Ids of snapshots. */
  configured: number | null
  running: number | null
  owed: Record<Duty, string[]>
}

export type Duty = 'config' | 'restart'

/** Rows by entity and host. */
export type Ledger = Map<string, Map<string | null, LedgerRow>>

/** Ansible knows `localhost` even where no inventory declares it. */
function hostIds(store: Store, clusterId: number): Map<string | null, number> {
  const hosts = store.db
    .select({ id: objects.id, name: objects.name })
    .from(objects)
    .where(and(eq(objects.clusterId, clusterId), eq(objects.type, 'host')))
    .all()
  return new Map([[null, 0], ['localhost', -1], ...hosts.map(({ name, id }): [string, number] => [name, id])])
}

/** The row of the ledger, which gains it if need be. */
export function rowAt(ledger: Ledger, entity: string, host: string | null): LedgerRow {
  if (!ledger.has(entity)) ledger.set(entity, new Map())
  const rows = ledger.get(entity)!
  if (!rows.has(host))
    rows.set(host, { entity, host, configured: null, running: null, owed: { config: [], restart: [] } })
  return rows.get(host)!
}

export function rowsIn(ledger: Ledger): LedgerRow[] {
  return [...ledger.values()].flatMap((rows) => [...rows.values()])
}

/** Of the hosts that the cluster still has, and of all entities unless some are named. */
export function readLedger(store: Store, clusterId: number, entities?: Iterable<string>): Ledger {
  const names = new Map([...hostIds(store, clusterId)].map(([name, id]) => [id, name]))
  const stored = store.db
    .select()
    .from(entityStatus)
    .where(and(eq(entityStatus.clusterId, clusterId), entities && isAmong(entityStatus.entity, entities)))
    .all()
  const ledger: Ledger = new Map()
  for (const { entity, hostId, configured, running, configOwed, restartOwed } of stored) {
    const host = names.get(hostId)
    const owed = { config: configOwed, restart: restartOwed }
    if (host !== undefined) Object.assign(rowAt(ledger, entity, host), { configured, running, owed })
  }
  return ledger
}

export function writeRows(store: Store, clusterId: number, rows: readonly LedgerRow[]): void {
  const ids = hostIds(store, clusterId)
  const values = rows
    .filter(({ host }) => ids.has(host))
    .map(({ entity, host, configured, running, owed }) => [entity, ids.get(host), configured, running, owed])
  store.db.run(sql`
    insert or replace into ${entityStatus} (cluster_id, entity, host_id, configured, running, config_owed, restart_owed)
    select ${clusterId}, value ->> 0, value ->> 1, value ->> 2, value ->> 3, value -> '$[4].config', value -> '$[4].restart'
    from ${rowsOf(values)}`)
}

export function clearLedger(store: Store, clusterId: number): void {
  store.db.delete(entityStatus).where(eq(entityStatus.clusterId, clusterId)).run()
}

export function readSnapshots(store: Store, clusterId: number): Map<number, Snapshot> {
  const rows = store.db.select().from(variableSnapshots).where(eq(variableSnapshots.clusterId, clusterId)).all()
  return new Map(rows.map(({ id, revisions }) => [id, revisions]))
}

/** Equal snapshots get one id, and a later one gets a higher id. */
export function storeSnapshot(store: Store, clusterId: number, revisions: Snapshot): number {
  return store.db
    .insert(variableSnapshots)
    .values({ clusterId, revisions })
    .onConflictDoUpdate({ target: [variableSnapshots.clusterId, variableSnapshots.revisions], set: { clusterId } })
    .returning({ id: variableSnapshots.id })
    .get().id
}

/** False only if nothing can be stale: nothing is owed, and every row was deployed with these very revisions. */
export function mayBeStale(store: Store, clusterId: number, current: Snapshot): boolean {
  const currentId = sql`(select id from ${variableSnapshots} where cluster_id = ${clusterId} and revisions = ${JSON.stringify(current)})`
  const found = store.db.get(sql`
    select 1 from ${entityStatus} where cluster_id = ${clusterId} and (config_owed <> '[]' or restart_owed <> '[]'
      or configured is not null and (configured is not ${currentId} or coalesce(running, configured) <> configured))
    limit 1`)
  return found !== undefined
}
