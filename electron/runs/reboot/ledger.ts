import { and, eq, sql } from 'drizzle-orm'
import type { RebootOrder } from '../../planning/reboot/order.ts'
import { reboots, type RebootRow } from '../../store/schema/reboots.ts'
import { isAmong, rowsOf } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'

export function rebootsOf(store: Store, jobId: number): RebootRow[] {
  return store.db.select().from(reboots).where(eq(reboots.jobId, jobId)).orderBy(reboots.batch, reboots.host).all()
}

export function enterTargets(store: Store, jobId: number, { targets, batchSize }: RebootOrder): RebootRow[] {
  const rows = targets.map(({ id, name }, index) => [id, name, Math.floor(index / (batchSize ?? Infinity)) + 1])
  store.db.run(sql`
    insert into ${reboots} (job_id, host_id, host, batch, phase)
    select ${jobId}, value ->> 0, value ->> 1, value ->> 2, 'queued' from ${rowsOf(rows)}`)
  return rebootsOf(store, jobId)
}

/** Changes rows of one job, in the store and in memory. */
export function amend(store: Store, rows: readonly RebootRow[], changes: Partial<RebootRow>): void {
  if (rows.length === 0) return
  const hostIds = rows.map(({ hostId }) => hostId)
  store.db
    .update(reboots)
    .set(changes)
    .where(and(eq(reboots.jobId, rows[0]!.jobId), isAmong(reboots.hostId, hostIds)))
    .run()
  for (const row of rows) Object.assign(row, changes)
}
