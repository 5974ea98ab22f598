import { max, sql, type SQL } from 'drizzle-orm'
import { appliedRevisions, revisions } from '../../store/schema/revisions.ts'
import type { ObjectRow } from '../../store/schema/topology.ts'
import { rowsOf } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import { CONFIG_DOCUMENT, type Snapshot } from './snapshot.ts'

export interface SnapshotPair {
  applied: Snapshot
  marked: Snapshot
}

/** Stands for the present moment in the history of every configuration. */
export function revisionMark(store: Store): number {
  return (
    store.db
      .select({ id: max(revisions.id) })
      .from(revisions)
      .get()?.id ?? 0
  )
}

/** Each object with the revision that was current at the mark. A duplicate host uses its original's. */
function revisionsAt(targets: readonly ObjectRow[], mark: number): SQL {
  const holders = rowsOf(targets.map(({ id, originalId }) => [id, originalId ?? id]))
  return sql`
    select holder.value ->> 0 as object_id, max(revision.id) as revision_id
    from ${holders} holder join ${revisions} revision on revision.object_id = holder.value ->> 1
    where revision.group_id is null and revision.document = ${CONFIG_DOCUMENT} and revision.id <= ${mark}
    group by 1`
}

/** Records the configurations that were current at the mark as applied. Returns whether any was not yet. */
export function markApplied(store: Store, targets: readonly ObjectRow[], mark: number): boolean {
  const { changes } = store.db.run(sql`
    insert into ${appliedRevisions} (object_id, revision_id) ${revisionsAt(targets, mark)}
    on conflict (object_id) do update set revision_id = excluded.revision_id where revision_id != excluded.revision_id`)
  return changes > 0
}

/** By object id: the configuration that was last applied, and the one at the mark. Those never applied are left out. */
export function appliedAndMarked(store: Store, targets: readonly ObjectRow[], mark: number): Map<number, SnapshotPair> {
  const rows = store.db.all<{ id: number; applied: Buffer; marked: Buffer }>(sql`
    select at_mark.object_id as id, applied.content as applied, marked.content as marked
    from (${revisionsAt(targets, mark)}) at_mark
    join ${appliedRevisions} record on record.object_id = at_mark.object_id
    join ${revisions} applied on applied.id = record.revision_id
    join ${revisions} marked on marked.id = at_mark.revision_id`)
  return new Map(rows.map((row) => [row.id, { applied: store.unseal(row.applied), marked: store.unseal(row.marked) }]))
}
