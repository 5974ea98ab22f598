import { blob, index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core'
import type { TaskStatus } from '../../../shared/status.ts'
import { jobs, runs } from './runs.ts'
import { objects } from './topology.ts'

const cascade = { onDelete: 'cascade' } as const

/** How one job ended on one host. */
export const hostResults = sqliteTable(
  'host_results',
  {
    hostId: integer('host_id')
      .notNull()
      .references(() => objects.id, cascade),
    jobId: integer('job_id')
      .notNull()
      .references(() => jobs.id, cascade),
    status: text().$type<TaskStatus>().notNull(),
    /** Only of an ad-hoc command. */
    output: text(),
  },
  (table) => [primaryKey({ columns: [table.hostId, table.jobId] }), index('host_results_job').on(table.jobId)],
)

/** Each host's latest result, kept apart so that lists need not search its history. */
export const lastResults = sqliteTable('last_results', {
  hostId: integer('host_id')
    .primaryKey()
    .references(() => objects.id, cascade),
  runId: integer('run_id')
    .notNull()
    .references(() => runs.id, cascade),
  status: text().$type<TaskStatus>().notNull(),
  at: integer().notNull(),
})

export const hostFacts = sqliteTable('host_facts', {
  hostId: integer('host_id')
    .primaryKey()
    .references(() => objects.id, cascade),
  gatheredAt: integer('gathered_at').notNull(),
  sealed: blob({ mode: 'buffer' }).notNull(),
})

/** Failed runs that an operator has taken off the home page. */
export const dismissedRuns = sqliteTable('dismissed_runs', {
  runId: integer('run_id')
    .primaryKey()
    .references(() => runs.id, cascade),
})
