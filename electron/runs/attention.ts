import { sql, type SQL } from 'drizzle-orm'
import { dismissedRuns } from '../store/schema/host-records.ts'
import { runs } from '../store/schema/runs.ts'
import type { Store } from '../store/store.ts'

/** Runs that failed or were interrupted, where the same thing has not been run again since. Checks and cancelled tries do not count. */
export const isOutstanding: SQL = sql`
  ${runs.status} in ('failed', 'interrupted') and ${runs.resumedAs} is null
  and ${runs.id} in (select max(id) from runs where status <> 'cancelled' and not is_check group by cluster_id, object_id, title)
  and 'Resume run ' || ${runs.id} not in (select title from runs where kind = 'operations' and status <> 'cancelled' and not is_check)
  and ${runs.id} not in (select run_id from ${dismissedRuns})`

export function dismissRun(store: Store, runId: number): void {
  store.db.insert(dismissedRuns).values({ runId }).onConflictDoNothing().run()
}
