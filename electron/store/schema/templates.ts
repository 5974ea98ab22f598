import { blob, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core'
import type { TemplateFields } from '../../../shared/template.ts'
import { bundles } from './bundles.ts'
import { runs } from './runs.ts'
import { objects } from './topology.ts'

export const templates = sqliteTable('templates', {
  id: integer().primaryKey({ autoIncrement: true }),
  name: text().notNull().unique(),
  bundleId: integer('bundle_id')
    .notNull()
    .references(() => bundles.id),
  clusterId: integer('cluster_id')
    .notNull()
    .references(() => objects.id),
  settings: text({ mode: 'json' })
    .$type<Omit<TemplateFields, 'name' | 'bundleId' | 'clusterId' | 'variables'>>()
    .notNull(),
  /** A sealed mapping. */
  variables: blob({ mode: 'buffer' }).notNull(),
  lastRunId: integer('last_run_id').references(() => runs.id, { onDelete: 'set null' }),
})
