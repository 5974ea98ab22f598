import { inArray } from 'drizzle-orm'
import type { RunKinds } from '../planning/run-kind.ts'
import { runs } from '../store/schema/runs.ts'
import type { Store } from '../store/store.ts'
import { planOf } from './history.ts'
import { clearJobFolders } from '../ansible/job-folder.ts'
import { clearLeftSockets } from '../ansible/ssh/masters.ts'
import { kindNamed } from './launch.ts'
import { openRun, type StoredRun } from './stored-run.ts'

/** Stops what an earlier console left running, and returns the runs that it never saw to their end. */
export async function recoverRuns(store: Store, kinds: RunKinds): Promise<StoredRun[]> {
  await clearJobFolders(store.dataDir)
  await clearLeftSockets(store.dataDir)
  const cutOff = store.db
    .select()
    .from(runs)
    .where(inArray(runs.status, ['queued', 'running']))
    .all()
  return cutOff.map(({ id, kind }) => openRun(store, id, planOf(store, id), kindNamed(kinds, kind)))
}
