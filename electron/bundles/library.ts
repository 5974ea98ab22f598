import { eq, sql } from 'drizzle-orm'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { SourceState } from '../../shared/contract/bundles.ts'
import { Refusal } from '../../shared/problem.ts'
import { inWorker } from '../platform/worker.ts'
import { bundles, prototypes, type BundleRow } from '../store/schema/bundles.ts'
import type { Store } from '../store/store.ts'
import type { compareSource } from './compare.worker.ts'
import type { stageBundle, StagedBundle } from './read.ts'

function copiesFolder(store: Store): string {
  return join(store.dataDir, 'bundles')
}

/** The immutable copy. A run keeps this path, so a reload never changes a run under way. */
export function bundleRoot(store: Store, bundle: Pick<BundleRow, 'digest'>): string {
  return join(copiesFolder(store), bundle.digest)
}

export function getBundle(store: Store, bundleId: number): BundleRow {
  const bundle = store.db.select().from(bundles).where(eq(bundles.id, bundleId)).get()
  if (!bundle) throw new Refusal('not-found', `There is no bundle ${bundleId}. It may have been deleted.`)
  return bundle
}

/** Copies and validates in a worker, then calls `record` in a transaction. If either fails, nothing is left behind. */
export async function withStagedBundle<T>(store: Store, path: string, record: (staged: StagedBundle) => T): Promise<T> {
  mkdirSync(copiesFolder(store), { recursive: true })
  const staging = mkdtempSync(join(copiesFolder(store), 'staging-'))
  try {
    const staged = await inWorker<typeof stageBundle>(new URL('./stage.worker.ts', import.meta.url), {
      path,
      into: join(staging, 'bundle'),
    })
    return store.transaction(() => {
      const result = record(staged)
      if (!existsSync(bundleRoot(store, staged))) renameSync(staged.root, bundleRoot(store, staged))
      return result
    })
  } finally {
    await rm(staging, { recursive: true, force: true })
  }
}

function refuseSecondCopy(store: Store, staged: StagedBundle, exceptId?: number): void {
  const { kind, name, version, edition } = bundles
  const twin = store.db
    .select({ id: bundles.id })
    .from(bundles)
    .where(
      sql`(${kind}, ${name}, ${version}, ${edition}) = (${staged.kind}, ${staged.name}, ${staged.version}, ${staged.edition})`,
    )
    .get()
  if (!twin || twin.id === exceptId) return
  const title = `${staged.name} ${staged.version}`.trim()
  throw new Refusal(
    'conflict',
    `${title} is already loaded. Reload that bundle to take in your edits, or give this one a new version.`,
  )
}

/** Stores a staged bundle, over `replaces` if given. A prototype keeps its id; one that has vanished is left to the caller. */
export function writeBundle(store: Store, staged: StagedBundle, replaces?: number): BundleRow {
  refuseSecondCopy(store, staged, replaces)
  const { root: _root, prototypes: definitions, ...columns } = staged
  const row = { ...columns, loadedAt: Date.now() }
  const bundle = store.db
    .insert(bundles)
    .values({ ...row, id: replaces })
    .onConflictDoUpdate({ target: bundles.id, set: row })
    .returning()
    .get()
  for (const definition of definitions) {
    store.db
      .insert(prototypes)
      .values({ bundleId: bundle.id, type: definition.type, key: definition.key, definition })
      .onConflictDoUpdate({
        target: [prototypes.bundleId, prototypes.type, prototypes.key],
        set: { definition: sql`excluded.definition` },
      })
      .run()
  }
  return bundle
}

export function loadBundle(store: Store, path: string): Promise<BundleRow> {
  return withStagedBundle(store, path, (staged) => writeBundle(store, staged))
}

export function sourceState({ source, stamp, digest }: BundleRow): Promise<SourceState> {
  return inWorker<typeof compareSource>(new URL('./compare.worker.ts', import.meta.url), { source, stamp, digest })
}

/** Removes copies that a reload, a deletion or a crash left. Call it only while no run or load is under way. */
export function pruneCopies(store: Store): void {
  if (!existsSync(copiesFolder(store))) return
  const kept = new Set(
    store.db
      .select({ digest: bundles.digest })
      .from(bundles)
      .all()
      .map(({ digest }) => digest),
  )
  for (const name of readdirSync(copiesFolder(store))) {
    if (!kept.has(name)) rmSync(join(copiesFolder(store), name), { recursive: true, force: true })
  }
}
