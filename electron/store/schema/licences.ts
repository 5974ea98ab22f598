import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core'

/** A text is accepted once, whichever bundles bring it. */
export const acceptedLicences = sqliteTable('accepted_licences', {
  sha256: text().primaryKey(),
  operator: text(),
  acceptedAt: integer('accepted_at').notNull(),
})
