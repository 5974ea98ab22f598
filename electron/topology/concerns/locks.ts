import { and, eq, isNotNull, or } from 'drizzle-orm'
import { Refusal } from '../../../shared/problem.ts'
import { concerns } from '../../store/schema/concerns.ts'
import { objects, type ObjectRow } from '../../store/schema/topology.ts'
import { isAmong } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import { clusterIdOf } from '../objects.ts'

/** A run's inventory is the whole cluster, so a lock anywhere in a cluster protects all of it. */
export function refuseIfLocked(store: Store, edited: ObjectRow | readonly ObjectRow[]): void {
  refuseIfHeld(store, [edited].flat(), 'lock')
}

/** For what even a non-blocking run cannot do without. */
export function refuseIfRunning(store: Store, edited: ObjectRow | readonly ObjectRow[], message?: string): void {
  refuseIfHeld(store, [edited].flat(), undefined, message)
}

function refuseIfHeld(
  store: Store,
  edited: readonly ObjectRow[],
  kind: 'lock' | undefined,
  message = 'This cannot change while a run depends on it.',
): void {
  const ids = new Set(
    edited.flatMap((object) => [object.id, object.parentId, clusterIdOf(object)]).flatMap((id) => id ?? []),
  )
  const holds = store.db
    .select({ owner: objects.name, reason: concerns.reason })
    .from(concerns)
    .innerJoin(objects, eq(objects.id, concerns.objectId))
    .where(
      and(
        isNotNull(concerns.runId),
        kind && eq(concerns.kind, kind),
        or(isAmong(objects.id, ids), isAmong(objects.clusterId, ids)),
      ),
    )
    .all()
  if (holds.length === 0) return
  throw new Refusal(
    'conflict',
    message,
    holds.map(({ owner, reason }) => ({ message: `${owner}: ${reason}`, remedy: 'Wait for it to end, or cancel it.' })),
  )
}
