import { eq } from 'drizzle-orm'
import type { Plan } from '../../shared/plan.ts'
import type { ActiveRun, RunKind, RunKinds } from '../planning/run-kind.ts'
import { runDocuments } from '../store/schema/runs.ts'
import type { Store } from '../store/store.ts'
import { asCheck } from './check/checked-run.ts'

/** A run as its kind sees it, together with that kind. */
export interface StoredRun extends ActiveRun<unknown> {
  kind: Omit<RunKind<unknown, unknown>, 'plan'>
  /** A transaction that also takes back a `saveState` if it fails. */
  transaction: <T>(work: () => T) => T
  /** Of a check: the same run on its throwaway copy of the store. */
  twin?: () => StoredRun
}

function openOn(store: Store, id: number, plan: Plan, kind: RunKinds[string]): StoredRun {
  const document = eq(runDocuments.runId, id)
  let known: { state: unknown } | undefined

  function readState(): unknown {
    return store.unseal(store.db.select({ state: runDocuments.state }).from(runDocuments).where(document).get()!.state)
  }

  return {
    store,
    id,
    plan,
    kind,
    get state() {
      known ??= { state: readState() }
      return known.state
    },
    saveState(state) {
      store.db
        .update(runDocuments)
        .set({ state: store.seal(state ?? null) })
        .where(document)
        .run()
      // Read again when next needed, since the caller's transaction may yet be rolled back.
      known = undefined
    },
    transaction(work) {
      try {
        return store.transaction(work)
      } catch (error) {
        known = undefined
        throw error
      }
    },
  }
}

export function openRun(store: Store, id: number, plan: Plan, kind: RunKinds[string]): StoredRun {
  const run = openOn(store, id, plan, kind)
  return plan.check ? asCheck(run, kind, (copy) => openOn(copy, id, plan, kind)) : run
}
