import { integer, primaryKey, sqliteTable, text } from 'drizzle-orm/sqlite-core'
import { bundles } from './bundles.ts'
import { objects } from './topology.ts'

export const tdpClusters = sqliteTable('tdp_clusters', {
  clusterId: integer('cluster_id')
    .primaryKey()
    .references(() => objects.id, { onDelete: 'cascade' }),
  /** Where playbooks start: the folder of the site's `ansible.cfg` and `files/`. */
  siteFolder: text('site_folder'),
  /** Its own `ansible-playbook`. Null takes the console's. */
  ansible: text(),
})

/** A cluster's collections. A later one overrides an earlier one. */
export const tdpCollections = sqliteTable(
  'tdp_collections',
  {
    clusterId: integer('cluster_id')
      .notNull()
      .references(() => tdpClusters.clusterId, { onDelete: 'cascade' }),
    position: integer().notNull(),
    bundleId: integer('bundle_id')
      .notNull()
      .references(() => bundles.id),
  },
  (table) => [primaryKey({ columns: [table.clusterId, table.position] })],
)
