import { index, integer, primaryKey, sqliteTable } from 'drizzle-orm/sqlite-core'
import { objects } from './topology.ts'

/** A cluster or service that imports the configuration of another. */
export const binds = sqliteTable(
  'binds',
  {
    importerId: integer('importer_id')
      .notNull()
      .references(() => objects.id, { onDelete: 'cascade' }),
    exporterId: integer('exporter_id')
      .notNull()
      .references(() => objects.id, { onDelete: 'cascade' }),
  },
  (table) => [
    primaryKey({ columns: [table.importerId, table.exporterId] }),
    index('binds_exporter').on(table.exporterId),
  ],
)
