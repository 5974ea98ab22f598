import { index, integer, sqliteTable, text } from 'drizzle-orm/sqlite-core'
import type { AttachmentFormat } from '../../../shared/contract/reports.ts'
import { jobs } from './runs.ts'

// What a playbook reports beside its log. Secrets are masked before they get here.

export const jobChecks = sqliteTable(
  'job_checks',
  {
    id: integer().primaryKey(),
    jobId: integer('job_id')
      .notNull()
      .references(() => jobs.id, { onDelete: 'cascade' }),
    host: text(),
    title: text().notNull(),
    message: text().notNull(),
    result: integer({ mode: 'boolean' }).notNull(),
    groupTitle: text('group_title'),
    /** A group takes its message from its latest check. */
    groupSuccess: text('group_success').notNull(),
    groupFailure: text('group_failure').notNull(),
  },
  (table) => [index('job_checks_job').on(table.jobId, table.result)],
)
export type JobCheckRow = typeof jobChecks.$inferSelect

export const jobAttachments = sqliteTable(
  'job_attachments',
  {
    id: integer().primaryKey({ autoIncrement: true }),
    jobId: integer('job_id')
      .notNull()
      .references(() => jobs.id, { onDelete: 'cascade' }),
    host: text(),
    name: text().notNull(),
    format: text().$type<AttachmentFormat>().notNull(),
    content: text().notNull(),
  },
  (table) => [index('job_attachments_job').on(table.jobId)],
)
