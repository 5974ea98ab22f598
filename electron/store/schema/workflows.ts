import { blob, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core'
import { operators } from './access.ts'
import { runs } from './runs.ts'

export const workflows = sqliteTable('workflows', {
  id: integer().primaryKey({ autoIncrement: true }),
  name: text().notNull().unique(),
  ownerId: integer('owner_id').references(() => operators.id, { onDelete: 'set null' }),
  /** Nodes and edges, sealed: what a node launches with may hold passwords. */
  graph: blob({ mode: 'buffer' }).notNull(),
  lastRunId: integer('last_run_id').references(() => runs.id, { onDelete: 'set null' }),
})
