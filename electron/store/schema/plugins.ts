import { index, integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core'
import type { PlatformOs } from '../../../shared/plugins.ts'
import { bundles } from './bundles.ts'
import { objects } from './topology.ts'

/** The Fuel plugins that each cluster has enabled. Their settings are revisions. */
export const enabledPlugins = sqliteTable(
  'enabled_plugins',
  {
    clusterId: integer('cluster_id')
      .notNull()
      .references(() => objects.id, { onDelete: 'cascade' }),
    /** A cluster has one version of a plugin at a time. */
    name: text().notNull(),
    bundleId: integer('bundle_id')
      .notNull()
      .references(() => bundles.id),
  },
  (table) => [
    primaryKey({ columns: [table.clusterId, table.name] }),
    index('enabled_plugins_bundle').on(table.bundleId),
  ],
)

/** A cluster without a row has the default platform. */
export const platforms = sqliteTable('platforms', {
  clusterId: integer('cluster_id')
    .primaryKey()
    .references(() => objects.id, { onDelete: 'cascade' }),
  version: text().notNull(),
  os: text().$type<PlatformOs>().notNull(),
  masterHostId: integer('master_host_id').references(() => objects.id, { onDelete: 'set null' }),
  folder: text().notNull(),
})
