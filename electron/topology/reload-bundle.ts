import { eq } from 'drizzle-orm'
import { Refusal } from '../../shared/problem.ts'
import { getBundle, withStagedBundle, writeBundle } from '../bundles/library.ts'
import type { StagedBundle } from '../bundles/read.ts'
import { prototypes, type BundleRow } from '../store/schema/bundles.ts'
import { isAmong } from '../store/sets.ts'
import type { Store } from '../store/store.ts'
import { applyCarryOver, planCarryOver } from './config/carry-over.ts'
import { getObjects, readPrototypes, type StoredPrototype } from './objects.ts'
import { refitToBundle } from './refit.ts'
import { recheckCollectionLists } from './tdp/setup.ts'

export interface Reloaded {
  bundle: BundleRow
  changed: boolean
  /** Values that an operator had set and that no longer apply. They stay in the configuration's history. */
  notes: string[]
}

function carryConfigs(store: Store, objectIds: number[], before: StoredPrototype[], author: string | null): string[] {
  const holders = getObjects(store, objectIds).filter(({ originalId }) => originalId === null)
  const names = new Map(holders.map(({ id, type, name }) => [id, `${type} ${name}`]))
  return [...Map.groupBy(holders, ({ prototype }) => prototype!)].flatMap(([prototype, alike]) => {
    const { config } = before.find(({ id }) => id === prototype.id)!
    const plan = planCarryOver(
      store,
      alike.map(({ id }) => id),
      config,
      prototype.config,
    )
    applyCarryOver(store, plan, { message: 'Reload the bundle', author })
    return plan.flatMap(({ objectId, group, fates }) =>
      fates
        .filter(({ lost }) => lost)
        .map(
          ({ path }) =>
            `The value of ${path} on ${group ? `the group ${group.name} of ` : ''}${names.get(objectId)} no longer applies; it stays in the history.`,
        ),
    )
  })
}

function replaceBundle(store: Store, old: BundleRow, staged: StagedBundle, author: string | null): Reloaded {
  if (staged.kind !== old.kind || staged.name !== old.name) {
    throw new Refusal(
      'invalid',
      `${staged.source} now holds ${staged.name}, not ${old.name}. Load it as a bundle of its own.`,
    )
  }
  const before = readPrototypes(store, eq(prototypes.bundleId, old.id))
  const bundle = writeBundle(store, staged, old.id)
  if (bundle.digest === old.digest) return { bundle, changed: false, notes: [] }
  recheckCollectionLists(store, old.id)
  const kept = refitToBundle(store, old.id, staged.prototypes)
  const vanished = before.filter(
    ({ type, key }) => !staged.prototypes.some((now) => now.type === type && now.key === key),
  )
  store.db
    .delete(prototypes)
    .where(
      isAmong(
        prototypes.id,
        vanished.map(({ id }) => id),
      ),
    )
    .run()
  return { bundle, changed: true, notes: carryConfigs(store, kept, before, author) }
}

/** Takes in a bundle author's edits, all or nothing. Clusters and their configuration stay. */
export function reloadBundle(
  store: Store,
  bundleId: number,
  path: string | undefined,
  author: string | null,
): Promise<Reloaded> {
  return withStagedBundle(store, path ?? getBundle(store, bundleId).source, (staged) =>
    replaceBundle(store, getBundle(store, bundleId), staged, author),
  )
}
