import { eq, sql, type SQL } from 'drizzle-orm'
import type { Trigger } from '../../shared/contract/triggers.ts'
import { Refusal } from '../../shared/problem.ts'
import type { Target } from '../../shared/target.ts'
import { describeTarget } from '../planning/workflows/targets.ts'
import { operators } from '../store/schema/access.ts'
import { firings, triggers, type TriggerRow } from '../store/schema/triggers.ts'
import type { Store } from '../store/store.ts'

export function pathOf({ id, cause }: TriggerRow): string | null {
  return cause.kind === 'schedule' ? null : `/${cause.kind}s/${id}`
}

export function findTrigger(store: Store, triggerId: number): TriggerRow | undefined {
  return store.db.select().from(triggers).where(eq(triggers.id, triggerId)).get()
}

export function getTrigger(store: Store, triggerId: number): TriggerRow {
  const row = findTrigger(store, triggerId)
  if (!row) throw new Refusal('not-found', `There is no trigger ${triggerId}. It may have been deleted.`)
  return row
}

export function listTriggers(store: Store, where?: SQL): Trigger[] {
  const newest = sql`(select max(id) from firings as own where own.trigger_id = ${triggers.id})`
  return store.db
    .select({ row: triggers, owner: operators.name, lastFiring: firings })
    .from(triggers)
    .leftJoin(operators, eq(operators.id, triggers.ownerId))
    .leftJoin(firings, eq(firings.id, newest))
    .where(where)
    .orderBy(triggers.name)
    .all()
    .map(({ row, ...joined }) => {
      const { id, name, enabled, cause, nextAt } = row
      const runs = describeTarget(store, store.unseal<Target>(row.target).request)
      return { id, name, enabled, cause, nextAt, runs, path: pathOf(row), ...joined }
    })
}

export function showTrigger(store: Store, triggerId: number): Trigger {
  return listTriggers(store, eq(triggers.id, triggerId))[0]!
}
