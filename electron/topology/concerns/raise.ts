import { and, eq, isNull } from 'drizzle-orm'
import { concerns } from '../../store/schema/concerns.ts'
import { isAmong } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'

export interface Hold {
  runId: number
  action: string
  /** The action host group that it was launched on. */
  groupId?: number
  /** The action as the operator knows it. */
  title: string
  blocking: boolean
}

/** Each action host group is a target of its own, so one action may run on several of them. */
export function runningConcernName(action: string, groupId: number | undefined): string {
  return `adcm_running_job_${action}${groupId === undefined ? '' : `@${groupId}`}`
}

/** A blocking run locks its target; any other raises a flag on it. */
export function holdForRun(store: Store, objectId: number, { runId, action, groupId, title, blocking }: Hold): void {
  store.db
    .insert(concerns)
    .values({
      objectId,
      runId,
      kind: blocking ? 'lock' : 'flag',
      name: runningConcernName(action, groupId),
      reason: `"${title}" is running (run ${runId}).`,
    })
    .run()
}

export function releaseRun(store: Store, runId: number): void {
  store.db.delete(concerns).where(eq(concerns.runId, runId)).run()
}

/** Raising a flag again replaces its reason. Returns whether anything changed. */
export function raiseFlag(store: Store, objectId: number, name: string, reason: string): boolean {
  return store.transaction(() => {
    const previous = removeFlags(store, [objectId], name)
    store.db.insert(concerns).values({ objectId, kind: 'flag', name, reason }).run()
    return previous[0]?.reason !== reason
  })
}

/** Without a name, lowers every flag that no run holds. Returns whether anything changed. */
export function lowerFlags(store: Store, objectIds: number[], name?: string): boolean {
  return removeFlags(store, objectIds, name).length > 0
}

function removeFlags(store: Store, objectIds: number[], name: string | undefined): { reason: string }[] {
  const named = name === undefined ? undefined : eq(concerns.name, name)
  return store.db
    .delete(concerns)
    .where(and(isAmong(concerns.objectId, objectIds), eq(concerns.kind, 'flag'), isNull(concerns.runId), named))
    .returning({ reason: concerns.reason })
    .all()
}
