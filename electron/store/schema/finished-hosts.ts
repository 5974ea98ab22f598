import { index, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core'
import { runs } from './runs.ts'

/** The hosts that one job took to the end of its step, which may yet fail on others. */
export const finishedHosts = sqliteTable(
  'finished_hosts',
  {
    runId: integer('run_id')
      .notNull()
      .references(() => runs.id, { onDelete: 'cascade' }),
    stepId: text('step_id').notNull(),
    hosts: text({ mode: 'json' }).$type<string[]>().notNull(),
    jobSucceeded: integer('job_succeeded', { mode: 'boolean' }).notNull(),
  },
  (table) => [index('finished_hosts_run').on(table.runId)],
)
