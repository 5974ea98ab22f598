import { integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core'
import type { RebootPhase } from '../../../shared/reboot.ts'
import { jobs } from './runs.ts'

/** All that a console needs to take up a reboot where another left it. */
export const reboots = sqliteTable(
  'reboots',
  {
    jobId: integer('job_id')
      .notNull()
      .references(() => jobs.id, { onDelete: 'cascade' }),
    /** No foreign key, since history outlives hosts. */
    hostId: integer('host_id').notNull(),
    host: text().notNull(),
    batch: integer().notNull(),
    phase: text().$type<RebootPhase>().notNull(),
    /** The boot id and the start time of process 1 before the reboot. */
    identity: text(),
    trouble: text(),
    startedAt: integer('started_at'),
    deadline: integer(),
    endedAt: integer('ended_at'),
  },
  (table) => [primaryKey({ columns: [table.jobId, table.hostId] })],
)
export type RebootRow = typeof reboots.$inferSelect
