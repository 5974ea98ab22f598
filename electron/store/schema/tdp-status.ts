import { integer, primaryKey, sqliteTable, text, uniqueIndex } from 'drizzle-orm/sqlite-core'
import { objects } from './topology.ts'

/** The revision of each variable file at one moment. Many status rows share one. */
export const variableSnapshots = sqliteTable(
  'variable_snapshots',
  {
    id: integer().primaryKey({ autoIncrement: true }),
    clusterId: integer('cluster_id')
      .notNull()
      .references(() => objects.id, { onDelete: 'cascade' }),
    revisions: text({ mode: 'json' }).$type<Record<string, number>>().notNull(),
  },
  (table) => [uniqueIndex('variable_snapshots_identity').on(table.clusterId, table.revisions)],
)

/** What has been done to one TDP service or component on one host. */
export const entityStatus = sqliteTable(
  'entity_status',
  {
    clusterId: integer('cluster_id')
      .notNull()
      .references(() => objects.id, { onDelete: 'cascade' }),
    /** `service` or `service_component`. */
    entity: text().notNull(),
    /** The host's id, so that the row follows a renamed host. 0 for what noops record. */
    hostId: integer('host_id').notNull(),
    /** The snapshots that it was configured with and is running with. */
    configured: integer(),
    running: integer(),
    /** Reasons to configure or restart it that its own snapshots cannot show. */
    configOwed: text('config_owed', { mode: 'json' }).$type<string[]>().notNull(),
    restartOwed: text('restart_owed', { mode: 'json' }).$type<string[]>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.clusterId, table.entity, table.hostId] })],
)
