import Database from 'better-sqlite3'
import { desc, lt } from 'drizzle-orm'
import type { AuditRecord } from '../../shared/contract/access.ts'
import { listed } from '../../shared/words.ts'
import { auditRecords } from '../store/schema/access.ts'
import type { Store } from '../store/store.ts'

const NAMING_KEY = /^(\w+Ids?|names?|path|role|instanceGroups)$/

/** The ids and names in a method's input. No other field is recorded, since any of them may hold a secret. */
export function subjectOf(input: unknown): string {
  const shown = (item: unknown): string[] =>
    typeof item === 'string' || typeof item === 'number' ? [String(item).slice(0, 200)] : []
  return Object.entries(input ?? {})
    .filter(([key, item]) => NAMING_KEY.test(key) && item !== undefined)
    .map(([key, item]) => `${key} ${listed([item].flat().flatMap(shown)) || 'none'}`)
    .join('; ')
}

type Attempt = Pick<AuditRecord, 'operator' | 'action' | 'subject'>

export function audit(store: Store, attempt: Attempt, refusal: string | null = null): void {
  try {
    store.db
      .insert(auditRecords)
      .values({ ...attempt, refusal, at: Date.now() })
      .run()
  } catch (error) {
    // On a full disk, a change that was made must not be reported as failed for want of its record.
    if (!(error instanceof Database.SqliteError)) throw error
  }
}

export function listAudit(
  store: Store,
  { beforeId, limit }: { beforeId?: number | undefined; limit: number },
): AuditRecord[] {
  const older = beforeId === undefined ? undefined : lt(auditRecords.id, beforeId)
  return store.db.select().from(auditRecords).where(older).orderBy(desc(auditRecords.id)).limit(limit).all()
}
