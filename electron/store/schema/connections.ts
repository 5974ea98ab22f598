import { blob, integer, sqliteTable } from 'drizzle-orm/sqlite-core'
import { objects } from './topology.ts'

/** How hosts are reached. A duplicate has no row: it reads its original's. */
export const connections = sqliteTable('connections', {
  id: integer().primaryKey(),
  /** Null in the one row that holds the console's defaults. */
  hostId: integer('host_id')
    .unique()
    .references(() => objects.id, { onDelete: 'cascade' }),
  /** A sealed `Connection`. */
  sealed: blob({ mode: 'buffer' }).notNull(),
})
