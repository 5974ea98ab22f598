import { blob, integer, primaryKey, real, sqliteTable, text } from 'drizzle-orm/sqlite-core'
import type { NodeHealth } from '../../../shared/nodes.ts'
import { objects } from './topology.ts'

export const executionNodes = sqliteTable('execution_nodes', {
  id: integer().primaryKey({ autoIncrement: true }),
  name: text().notNull().unique(),
  enabled: integer({ mode: 'boolean' }).notNull().default(true),
  capacityAdjustment: real('capacity_adjustment').notNull().default(1),
  /** A sealed `Connection`. */
  sealed: blob({ mode: 'buffer' }).notNull(),
  health: text({ mode: 'json' }).$type<NodeHealth>(),
})

/** Inventories and plans refer to a group by name, so it is never renamed. `local` has no row. */
export const instanceGroups = sqliteTable('instance_groups', {
  id: integer().primaryKey({ autoIncrement: true }),
  name: text().notNull().unique(),
  maxJobs: integer('max_jobs'),
  maxForks: integer('max_forks'),
})

export const instanceGroupNodes = sqliteTable(
  'instance_group_nodes',
  {
    groupId: integer('group_id')
      .notNull()
      .references(() => instanceGroups.id, { onDelete: 'cascade' }),
    nodeId: integer('node_id')
      .notNull()
      .references(() => executionNodes.id, { onDelete: 'cascade' }),
  },
  (table) => [primaryKey({ columns: [table.groupId, table.nodeId] })],
)

export const clusterRoutings = sqliteTable('cluster_routings', {
  clusterId: integer('cluster_id')
    .primaryKey()
    .references(() => objects.id, { onDelete: 'cascade' }),
  variable: text(),
  instanceGroups: text('instance_groups', { mode: 'json' }).$type<string[]>().notNull(),
})

/** An instance group set on the host itself. A duplicate has no row: it reads its original's. */
export const hostRoutings = sqliteTable('host_routings', {
  hostId: integer('host_id')
    .primaryKey()
    .references(() => objects.id, { onDelete: 'cascade' }),
  instanceGroup: text('instance_group').notNull(),
})
