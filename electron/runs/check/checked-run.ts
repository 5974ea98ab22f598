import { eq } from 'drizzle-orm'
import type { RunKinds } from '../../planning/run-kind.ts'
import { jobAttachments, jobChecks } from '../../store/schema/reports.ts'
import { runDocuments, runs, taskResults, tasks } from '../../store/schema/runs.ts'
import type { Store } from '../../store/store.ts'
import { throwawayCopy } from '../../store/throwaway.ts'
import type { StoredRun } from '../stored-run.ts'

/** Most of a store's size, and nothing that a step needs. */
const HISTORY = [runDocuments, tasks, taskResults, jobChecks, jobAttachments]

/** The run's own rows are added by hand, since the transaction that creates them is still open. */
function copyFor({ store, id }: StoredRun): Store {
  const copy = throwawayCopy(store, HISTORY)
  const row = store.db.select().from(runs).where(eq(runs.id, id)).get()!
  const document = store.db.select().from(runDocuments).where(eq(runDocuments.runId, id)).get()!
  copy.db.insert(runs).values(row).onConflictDoNothing().run()
  copy.db.insert(runDocuments).values(document).run()
  return copy
}

/**
 * Makes a run a check. Its kind is only ever handed the run's twin on a throwaway copy of the store, so locks, states
 * and topology change there as they would in earnest, and no kind has to know of checks.
 */
export function asCheck(run: StoredRun, kind: RunKinds[string], openOn: (copy: Store) => StoredRun): StoredRun {
  let opened: StoredRun | undefined
  const twin = (): StoredRun => (opened ??= openOn(copyFor(run)))
  const { started, machines, prepare, stepEnded } = kind
  run.twin = twin
  run.kind = {
    started: () => twin().transaction(() => started?.(twin())),
    machines: machines && (() => machines(twin())),
    prepare: (_, step, job) => prepare(twin(), step, job),
    stepEnded: stepEnded && ((_, step, status) => twin().transaction(() => stepEnded(twin(), step, status))),
    ended() {
      opened?.store.close()
      return ['This was a check, which changed nothing in the console.']
    },
  }
  return run
}
