import { index, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core'
import type { Role } from '../../../shared/contract/access.ts'
import { instanceGroups } from './nodes.ts'

/** While this table is empty the console has a single user, and asks for no login. */
export const operators = sqliteTable('operators', {
  id: integer().primaryKey({ autoIncrement: true }),
  name: text().notNull().unique(),
  role: text().$type<Role>().notNull(),
  passwordHash: text('password_hash').notNull(),
})
export type OperatorRow = typeof operators.$inferSelect

export const tokens = sqliteTable(
  'tokens',
  {
    id: integer().primaryKey({ autoIncrement: true }),
    operatorId: integer('operator_id')
      .notNull()
      .references(() => operators.id, { onDelete: 'cascade' }),
    /** Null for the token of a login. */
    name: text(),
    hash: text().notNull().unique(),
    createdAt: integer('created_at').notNull(),
    expiresAt: integer('expires_at'),
  },
  (table) => [index('tokens_operator').on(table.operatorId)],
)

export const auditRecords = sqliteTable('audit_records', {
  id: integer().primaryKey({ autoIncrement: true }),
  at: integer().notNull(),
  /** A name, not a reference: the record outlives the operator. */
  operator: text(),
  action: text().notNull(),
  subject: text().notNull(),
  /** Null if it was done. */
  refusal: text(),
})

/** The `use` permission. It goes with its group, so a new group of the same name starts with none. */
export const grants = sqliteTable(
  'grants',
  {
    operatorId: integer('operator_id')
      .notNull()
      .references(() => operators.id, { onDelete: 'cascade' }),
    /** Null for the built-in `local`. */
    groupId: integer('group_id').references(() => instanceGroups.id, { onDelete: 'cascade' }),
  },
  (table) => [index('grants_operator').on(table.operatorId)],
)
