import { blob, index, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core'
import { hostGroups, objects } from './topology.ts'

/** Every saved version of every configuration. The newest row of a document is its current content. */
export const revisions = sqliteTable(
  'revisions',
  {
    id: integer().primaryKey({ autoIncrement: true }),
    objectId: integer('object_id')
      .notNull()
      .references(() => objects.id, { onDelete: 'cascade' }),
    /** Set when the revision holds the overrides of one of the object's config host groups. */
    groupId: integer('group_id').references(() => hostGroups.id, { onDelete: 'cascade' }),
    /** Which of the object's documents: its configuration, a variables file, a plugin's settings. */
    document: text().notNull(),
    /** Counts from 1 in each document. */
    number: integer().notNull(),
    /** Sealed whole, so that no value has to be recognised as a secret to be safe at rest. */
    content: blob({ mode: 'buffer' }).notNull(),
    message: text().notNull(),
    author: text(),
    createdAt: integer('created_at').notNull(),
  },
  (table) => [
    index('revisions_document').on(table.objectId, table.groupId, table.document, table.id),
    index('revisions_group').on(table.groupId),
  ],
)

/** The revision of an object's configuration that its bundle has last declared to be in force on the hosts. */
export const appliedRevisions = sqliteTable(
  'applied_revisions',
  {
    objectId: integer('object_id')
      .primaryKey()
      .references(() => objects.id, { onDelete: 'cascade' }),
    revisionId: integer('revision_id')
      .notNull()
      .references(() => revisions.id, { onDelete: 'cascade' }),
  },
  (table) => [index('applied_revisions_revision').on(table.revisionId)],
)
