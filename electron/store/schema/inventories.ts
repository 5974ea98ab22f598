import { blob, index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core'
import { objects } from './topology.ts'

/** The groups and variables of a plain or TDP cluster. A cluster without a row has only ungrouped hosts. */
export const inventories = sqliteTable('inventories', {
  clusterId: integer('cluster_id')
    .primaryKey()
    .references(() => objects.id, { onDelete: 'cascade' }),
  /** Counts the saves, so that an edit of an outdated view is refused. */
  revision: integer().notNull(),
  /** The paths of the last import. */
  sources: text({ mode: 'json' }).$type<string[]>().notNull(),
  /** A sealed `Inventory`. */
  sealed: blob({ mode: 'buffer' }).notNull(),
})

/** Ties a name in a stored inventory to its host, which may since have been renamed. */
export const inventoryHosts = sqliteTable(
  'inventory_hosts',
  {
    hostId: integer('host_id')
      .primaryKey()
      .references(() => objects.id, { onDelete: 'cascade' }),
    clusterId: integer('cluster_id')
      .notNull()
      .references(() => inventories.clusterId, { onDelete: 'cascade' }),
    name: text().notNull(),
  },
  (table) => [index('inventory_hosts_cluster').on(table.clusterId)],
)

export const vaultPasswords = sqliteTable(
  'vault_passwords',
  {
    clusterId: integer('cluster_id')
      .notNull()
      .references(() => objects.id, { onDelete: 'cascade' }),
    vaultId: text('vault_id').notNull(),
    /** Null if it is asked at launch. */
    sealed: blob({ mode: 'buffer' }),
  },
  (table) => [primaryKey({ columns: [table.clusterId, table.vaultId] })],
)
