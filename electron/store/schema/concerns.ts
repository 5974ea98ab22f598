import { index, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core'
import { objects } from './topology.ts'

/** Locks and flags. Issues are not stored: they are computed from the data that causes them. */
export const concerns = sqliteTable(
  'concerns',
  {
    id: integer().primaryKey({ autoIncrement: true }),
    objectId: integer('object_id')
      .notNull()
      .references(() => objects.id, { onDelete: 'cascade' }),
    kind: text().$type<'lock' | 'flag'>().notNull(),
    name: text().notNull(),
    reason: text().notNull(),
    /** The run that holds it until its end. */
    runId: integer('run_id'),
  },
  (table) => [index('concerns_object').on(table.objectId)],
)
