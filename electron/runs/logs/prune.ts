import { and, inArray, lt, notLike, sql } from 'drizzle-orm'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { hostResults } from '../../store/schema/host-records.ts'
import { jobs, runs, taskResults, tasks } from '../../store/schema/runs.ts'
import { isAmong } from '../../store/sets.ts'
import { readSetting } from '../../store/settings.ts'
import type { Store } from '../../store/store.ts'

export const LOG_DAYS_SETTING = 'logDays'
export const DAY_MS = 86_400_000
const NOTE = 'Its logs have been pruned.'

/** Deletes the logs and task results of runs that ended too long ago. The runs stay. Returns how many lost theirs. */
export async function pruneLogs(store: Store, now = Date.now()): Promise<number> {
  const days = readSetting<number>(store, LOG_DAYS_SETTING)
  if (days === undefined) return 0
  const { db, dataDir } = store
  const due = and(lt(runs.endedAt, now - days * DAY_MS), notLike(runs.notes, `%${NOTE}%`))
  const runIds = store.transaction(() => {
    const marked = db
      .update(runs)
      .set({ notes: sql`json_insert(${runs.notes}, '$[#]', ${NOTE})` })
      .where(due)
      .returning({ id: runs.id })
      .all()
    const ids = marked.map(({ id }) => id)
    const theirJobs = db.select({ id: jobs.id }).from(jobs).where(isAmong(jobs.runId, ids))
    for (const table of [taskResults, tasks]) db.delete(table).where(inArray(table.jobId, theirJobs)).run()
    db.update(hostResults).set({ output: null }).where(inArray(hostResults.jobId, theirJobs)).run()
    return ids
  })
  for (const id of runIds) await rm(join(dataDir, 'logs', String(id)), { recursive: true, force: true })
  return runIds.length
}
