import { eq, sql } from 'drizzle-orm'
import type { Facts } from '../../ansible/events.ts'
import { hostFacts } from '../../store/schema/host-records.ts'
import { objects } from '../../store/schema/topology.ts'
import { isAmong, rowsOf } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'

export function factsOf(store: Store, hostId: number): { gatheredAt: number; facts: Facts } | null {
  const row = store.db.select().from(hostFacts).where(eq(hostFacts.hostId, hostId)).get()
  return row ? { gatheredAt: row.gatheredAt, facts: store.unseal(row.sealed) } : null
}

/** A play may gather only some facts, and those are added to what is known. A whole set replaces it. */
function isWhole(facts: Facts): boolean {
  return ['distribution', 'interfaces', 'mounts'].every((name) => name in facts)
}

export function keepFacts(store: Store, byHostId: ReadonlyMap<number, Facts>): void {
  if (byHostId.size === 0) return
  const partial = [...byHostId].flatMap(([id, facts]) => (isWhole(facts) ? [] : id))
  const earlier = store.db.select().from(hostFacts).where(isAmong(hostFacts.hostId, partial)).all()
  const known = new Map(earlier.map(({ hostId, sealed }) => [hostId, store.unseal<Facts>(sealed)]))
  const rows = [...byHostId].map(([id, facts]) => [id, store.seal({ ...known.get(id), ...facts }).toString('hex')])
  store.db.run(sql`
    replace into ${hostFacts} (host_id, gathered_at, sealed)
    select value ->> 0, ${Date.now()}, unhex(value ->> 1) from ${rowsOf(rows)}
    where value ->> 0 in (select id from ${objects})`)
}
