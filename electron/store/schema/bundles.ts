import { integer, sqliteTable, text, uniqueIndex } from 'drizzle-orm/sqlite-core'
import type { BundleKind, ObjectType } from '../../../shared/model.ts'
import type { Problem } from '../../../shared/problem.ts'

export const bundles = sqliteTable(
  'bundles',
  {
    id: integer().primaryKey({ autoIncrement: true }),
    kind: text().$type<BundleKind>().notNull(),
    name: text().notNull(),
    displayName: text('display_name').notNull(),
    description: text().notNull(),
    version: text().notNull(),
    edition: text().notNull(),
    /** Hash of the content, and the name of the immutable copy under `bundles/`. */
    digest: text().notNull(),
    /** The folder or archive that it was loaded from. */
    source: text().notNull(),
    /** Tells that the source is untouched without reading it. */
    stamp: text().notNull(),
    warnings: text({ mode: 'json' }).$type<Problem[]>().notNull(),
    /** What the kind's loader read, apart from prototypes. */
    definition: text({ mode: 'json' }).notNull(),
    loadedAt: integer('loaded_at').notNull(),
  },
  (table) => [uniqueIndex('bundles_identity').on(table.kind, table.name, table.version, table.edition)],
)

export type BundleRow = typeof bundles.$inferSelect

/** The definition of one type of object in an ADCM bundle. */
export const prototypes = sqliteTable(
  'prototypes',
  {
    id: integer().primaryKey({ autoIncrement: true }),
    bundleId: integer('bundle_id')
      .notNull()
      .references(() => bundles.id, { onDelete: 'cascade' }),
    type: text().$type<ObjectType>().notNull(),
    /** `service.component` for a component, otherwise the name. */
    key: text().notNull(),
    definition: text({ mode: 'json' }).notNull(),
  },
  (table) => [uniqueIndex('prototypes_identity').on(table.bundleId, table.type, table.key)],
)
