import { eq, inArray } from 'drizzle-orm'
import type { bundleMethods, BundleSummary } from '../../../shared/contract/bundles.ts'
import { getBundle, loadBundle, sourceState } from '../../bundles/library.ts'
import { bundles, prototypes, type BundleRow } from '../../store/schema/bundles.ts'
import type { Store } from '../../store/store.ts'
import { deleteBundle, usersOfBundle } from '../../topology/bundle-use.ts'
import { readPrototypes } from '../../topology/objects.ts'
import { reloadBundle } from '../../topology/reload-bundle.ts'
import type { Handlers } from '../handler.ts'

function summaries(store: Store, rows: BundleRow[]): BundleSummary[] {
  const roots = store.db
    .select({ bundleId: prototypes.bundleId, type: prototypes.type })
    .from(prototypes)
    .where(inArray(prototypes.type, ['cluster', 'provider']))
    .all()
  const creates = new Map(roots.map(({ bundleId, type }) => [bundleId, type as 'cluster' | 'provider']))
  return rows.map((row) => ({ ...row, creates: creates.get(row.id) ?? null }))
}

function summary(store: Store, row: BundleRow): BundleSummary {
  return summaries(store, [row])[0]!
}

export const bundleHandlers: Handlers<typeof bundleMethods> = {
  'bundles.list': (_, { store }) =>
    summaries(store, store.db.select().from(bundles).orderBy(bundles.name, bundles.id).all()),
  'bundles.get': ({ bundleId }, { store }) => ({
    ...summary(store, getBundle(store, bundleId)),
    usedBy: usersOfBundle(store, bundleId),
    prototypes: readPrototypes(store, eq(prototypes.bundleId, bundleId)).map((prototype) => ({
      ...prototype,
      parameterCount: prototype.config.length,
      actions: prototype.actions.map(({ displayName }) => displayName),
    })),
  }),
  'bundles.sourceState': async ({ bundleId }, { store }) => ({ state: await sourceState(getBundle(store, bundleId)) }),
  'bundles.load': async ({ path }, { store }) => summary(store, await loadBundle(store, path)),
  async 'bundles.reload'({ bundleId, path }, { store, operator }) {
    const { bundle, ...outcome } = await reloadBundle(store, bundleId, path, operator)
    return { ...summary(store, bundle), ...outcome }
  },
  'bundles.delete'({ bundleId }, { store }) {
    deleteBundle(store, bundleId)
    return {}
  },
}
