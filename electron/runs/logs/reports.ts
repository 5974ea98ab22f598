import { and, count, eq, type SQL } from 'drizzle-orm'
import type { Output } from '../../../shared/contract/index.ts'
import type { Check, CheckEntry } from '../../../shared/contract/reports.ts'
import { Refusal } from '../../../shared/problem.ts'
import { jobAttachments, jobChecks, type JobCheckRow } from '../../store/schema/reports.ts'
import type { Store } from '../../store/store.ts'
import { countChangedHosts } from './changes.ts'

export function summariseReports(store: Store, jobId: number): Output<'reports.summary'> {
  const countChecks = (condition?: SQL): number =>
    store.db
      .select({ total: count() })
      .from(jobChecks)
      .where(and(eq(jobChecks.jobId, jobId), condition))
      .get()!.total
  const { id, name, format, host } = jobAttachments
  return {
    checks: countChecks(),
    failedChecks: countChecks(eq(jobChecks.result, false)),
    changedHosts: countChangedHosts(store, jobId),
    attachments: store.db
      .select({ id, name, format, host })
      .from(jobAttachments)
      .where(eq(jobAttachments.jobId, jobId))
      .orderBy(id)
      .all(),
  }
}

function checkOf({ title, message, result, host }: JobCheckRow): Check {
  return { type: 'check', title, message, result, host }
}

function entryOf(rows: JobCheckRow[]): CheckEntry {
  const latest = rows.at(-1)!
  if (latest.groupTitle === null) return checkOf(latest)
  const result = rows.every((row) => row.result)
  const message = result ? latest.groupSuccess : latest.groupFailure
  return { type: 'group', title: latest.groupTitle, message, result, content: rows.map(checkOf) }
}

/** In the order reported. A group stands where its first check came. */
export function checksOf(store: Store, jobId: number): CheckEntry[] {
  const rows = store.db.select().from(jobChecks).where(eq(jobChecks.jobId, jobId)).orderBy(jobChecks.id).all()
  return [...Map.groupBy(rows, ({ groupTitle, id }) => groupTitle ?? id).values()].map(entryOf)
}

export function getAttachment(store: Store, id: number): Output<'reports.attachment'> {
  const attachment = store.db.select().from(jobAttachments).where(eq(jobAttachments.id, id)).get()
  if (attachment) return attachment
  throw new Refusal('not-found', `There is no attached log with id ${id}.`)
}
