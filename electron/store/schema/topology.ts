import { sql } from 'drizzle-orm'
import {
  index,
  integer,
  primaryKey,
  sqliteTable,
  text,
  uniqueIndex,
  type AnySQLiteColumn,
} from 'drizzle-orm/sqlite-core'
import type { ClusterKind, HostGroupType, MaintenanceMode, ObjectType } from '../../../shared/model.ts'
import { prototypes } from './bundles.ts'

/** Clusters, services, components, providers and hosts: all have a state, a configuration and actions. */
export const objects = sqliteTable(
  'objects',
  {
    id: integer().primaryKey({ autoIncrement: true }),
    type: text().$type<ObjectType>().notNull(),
    name: text().notNull(),
    description: text().notNull().default(''),
    uuid: text().notNull(),
    /** Null for a host without a provider, and for a cluster that is not ADCM's. */
    prototypeId: integer('prototype_id').references(() => prototypes.id),
    /** The cluster that holds it. Null for a cluster itself, a provider and a free host. */
    clusterId: integer('cluster_id').references((): AnySQLiteColumn => objects.id),
    /** A component's service, or a host's provider. */
    parentId: integer('parent_id').references((): AnySQLiteColumn => objects.id),
    state: text().notNull().default('created'),
    multiState: text('multi_state', { mode: 'json' }).$type<string[]>().notNull().default([]),
    maintenance: text().$type<MaintenanceMode>().notNull().default('off'),
    /** Clusters only. */
    clusterKind: text('cluster_kind').$type<ClusterKind>(),
    /** Hosts only: the host that this one duplicates. */
    originalId: integer('original_id').references((): AnySQLiteColumn => objects.id),
    /** Hosts only: a disabled host is left out of runs. */
    enabled: integer({ mode: 'boolean' }).notNull().default(true),
  },
  (table) => [
    uniqueIndex('objects_host_name')
      .on(table.clusterId, table.name)
      .where(sql`${table.type} = 'host'`),
    uniqueIndex('objects_origin')
      .on(table.originalId, table.clusterId)
      .where(sql`${table.originalId} is not null`),
    index('objects_cluster').on(table.clusterId, table.type),
    index('objects_name').on(table.type, table.name),
    index('objects_parent')
      .on(table.parentId)
      .where(sql`${table.parentId} is not null`),
  ],
)
export type ObjectRow = typeof objects.$inferSelect

/** The committed host-component mapping. */
export const placements = sqliteTable(
  'placements',
  {
    componentId: integer('component_id')
      .notNull()
      .references(() => objects.id, { onDelete: 'cascade' }),
    hostId: integer('host_id')
      .notNull()
      .references(() => objects.id, { onDelete: 'cascade' }),
  },
  (table) => [primaryKey({ columns: [table.componentId, table.hostId] }), index('placements_host').on(table.hostId)],
)

export const hostGroups = sqliteTable(
  'host_groups',
  {
    id: integer().primaryKey({ autoIncrement: true }),
    type: text().$type<HostGroupType>().notNull(),
    ownerId: integer('owner_id')
      .notNull()
      .references(() => objects.id, { onDelete: 'cascade' }),
    name: text().notNull(),
    description: text().notNull().default(''),
  },
  (table) => [uniqueIndex('host_groups_address').on(table.ownerId, table.type, table.name)],
)
export type HostGroupRow = typeof hostGroups.$inferSelect

export const hostGroupMembers = sqliteTable(
  'host_group_members',
  {
    groupId: integer('group_id')
      .notNull()
      .references(() => hostGroups.id, { onDelete: 'cascade' }),
    hostId: integer('host_id')
      .notNull()
      .references(() => objects.id, { onDelete: 'cascade' }),
  },
  (table) => [
    primaryKey({ columns: [table.groupId, table.hostId] }),
    index('host_group_members_host').on(table.hostId),
  ],
)
