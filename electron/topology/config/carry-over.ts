import type { Parameter, ValueFate } from '../../../shared/parameters.ts'
import { sameValue } from '../../../shared/value.ts'
import { carryOver } from '../../bundles/parameters/carry-over.ts'
import type { Store } from '../../store/store.ts'
import { planOverridesCarryOver } from './carry-overrides.ts'
import { appendRevisions, currentRevisions, type RevisionNote } from './revisions.ts'
import { CONFIG_DOCUMENT, snapshotOf, type Snapshot } from './snapshot.ts'

/** What changed parameters mean for one object. It holds secrets: only `fates` may be shown. */
export interface ConfigCarryOver {
  objectId: number
  /** Set for the overrides of one of its config host groups. */
  group?: { id: number; name: string }
  fates: ValueFate[]
  content: Snapshot
}

/** Writes nothing. `objectIds` are the objects of one prototype, without duplicates; those unaffected are left out. */
export function planCarryOver(
  store: Store,
  objectIds: readonly number[],
  from: readonly Parameter[],
  to: readonly Parameter[],
): ConfigCarryOver[] {
  const current = currentRevisions<Snapshot>(store, objectIds, CONFIG_DOCUMENT)
  const ofObjects = objectIds.flatMap((objectId) => {
    const old = current.get(objectId)?.content ?? snapshotOf(from, new Map())
    const { values, fates } = carryOver(from, to, new Map(old.values))
    const content = snapshotOf(to, values)
    return fates.length === 0 && sameValue(old, content, true) ? [] : [{ objectId, fates, content }]
  })
  return [...ofObjects, ...planOverridesCarryOver(store, objectIds, from, to)]
}

export function applyCarryOver(store: Store, plan: readonly ConfigCarryOver[], note: RevisionNote): void {
  const additions = plan.map(({ objectId, group, content }) => ({
    objectId,
    groupId: group?.id,
    document: CONFIG_DOCUMENT,
    content,
  }))
  appendRevisions(store, additions, note)
}
