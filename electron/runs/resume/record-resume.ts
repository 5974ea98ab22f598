import { eq } from 'drizzle-orm'
import type { Step } from '../../../shared/plan.ts'
import { describeSettled } from '../../../shared/resume.ts'
import { audit } from '../../access/audit.ts'
import { runs } from '../../store/schema/runs.ts'
import type { Outcome } from '../journal.ts'
import type { StoredRun } from '../stored-run.ts'
import { requireResumable } from './plan-resume.ts'

/** Inside the transaction that creates a run: links it with the one that it resumes, if any, and audits its skips. */
export function recordResume({ store, id, plan }: StoredRun, operator: string | null): void {
  if (!plan.resumes || plan.check) return
  // Another resume may have been launched since this one was planned.
  const earlier = requireResumable(store, plan.resumes.runId)
  store.db.update(runs).set({ resumedAs: id }).where(eq(runs.id, earlier.id)).run()
  store.db.update(runs).set({ resumeOf: earlier.id }).where(eq(runs.id, id)).run()
  for (const { title, settled } of plan.steps) {
    if (settled?.runId === null)
      audit(store, { operator, action: 'runs.skip', subject: `run ${id}, step “${title}”: ${settled.skipReason}` })
  }
}

/** How a step that has no job ends. */
export function outcomeOfNoop({ store, id }: StoredRun, { settled }: Step): Outcome {
  if (!settled) return { status: 'success', reason: null }
  const { runId, status, skipReason } = settled
  if (skipReason === undefined) return { status, reason: `${describeSettled(settled)}.` }
  const { operator } = store.db
    .select()
    .from(runs)
    .where(eq(runs.id, runId ?? id))
    .get()!
  return { status, reason: `Skipped by ${operator ?? 'the operator'}: ${skipReason}` }
}
