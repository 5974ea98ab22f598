import { blob, index, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core'
import type { Cause, Firing } from '../../../shared/contract/triggers.ts'
import { operators } from './access.ts'
import { runs } from './runs.ts'

export const triggers = sqliteTable('triggers', {
  id: integer().primaryKey({ autoIncrement: true }),
  name: text().notNull().unique(),
  enabled: integer({ mode: 'boolean' }).notNull(),
  /** A reference, so that a later operator of the same name inherits nothing. */
  ownerId: integer('owner_id').references(() => operators.id, { onDelete: 'set null' }),
  cause: text({ mode: 'json' }).$type<Cause>().notNull(),
  /** Sealed, like `secret`. */
  target: blob({ mode: 'buffer' }).notNull(),
  secret: blob({ mode: 'buffer' }),
  /** The first time of an enabled schedule that has been neither fired nor recorded as missed. */
  nextAt: integer('next_at'),
})
export type TriggerRow = typeof triggers.$inferSelect

export const firings = sqliteTable(
  'firings',
  {
    id: integer().primaryKey({ autoIncrement: true }),
    triggerId: integer('trigger_id')
      .notNull()
      .references(() => triggers.id, { onDelete: 'cascade' }),
    at: integer().notNull(),
    outcome: text().$type<Firing['outcome']>().notNull(),
    runId: integer('run_id').references(() => runs.id, { onDelete: 'set null' }),
    reason: text(),
    /** What a repeat is known by: a webhook's delivery id, or the id of a calling host. */
    key: text(),
  },
  (table) => [index('firings_trigger').on(table.triggerId)],
)
