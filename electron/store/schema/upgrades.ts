import { blob, integer, sqliteTable } from 'drizzle-orm/sqlite-core'
import { bundles } from './bundles.ts'
import { objects } from './topology.ts'

/** A cluster or provider as it was when its last upgrade started. */
export const restorePoints = sqliteTable('restore_points', {
  objectId: integer('object_id')
    .primaryKey()
    .references(() => objects.id, { onDelete: 'cascade' }),
  /** The bundle that it had then. */
  bundleId: integer('bundle_id')
    .notNull()
    .references(() => bundles.id),
  /** Sealed, since it holds whole configurations. */
  content: blob({ mode: 'buffer' }).notNull(),
  createdAt: integer('created_at').notNull(),
})
