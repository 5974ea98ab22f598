import { inArray } from 'drizzle-orm'
import { existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { create } from 'tar'
import { Refusal } from '../../../shared/problem.ts'
import { DATABASE_FILE, loadKey } from '../key.ts'
import { runs } from '../schema/runs.ts'
import type { Store } from '../store.ts'
import { COPIED, MANIFEST_FILE, SNAPSHOT, writeManifest } from './manifest.ts'

const underWay = new WeakSet<Store>()

async function writeArchive(store: Store, file: string, passphrase: string): Promise<void> {
  const { dataDir, db } = store
  const snapshot = join(dataDir, SNAPSHOT)
  mkdirSync(snapshot)
  writeFileSync(join(snapshot, MANIFEST_FILE), await writeManifest((await loadKey(dataDir)).bytes, passphrase))
  await db.$client.backup(join(snapshot, DATABASE_FILE))
  // A log that is still growing cannot be packed whole. Its run will show as interrupted once restored.
  const growing = db
    .select({ id: runs.id })
    .from(runs)
    .where(inArray(runs.status, ['queued', 'running']))
    .all()
  const filter = (path: string): boolean =>
    !path.startsWith('bundles/staging-') && !growing.some(({ id }) => path === `logs/${id}`)
  const members = [SNAPSHOT, ...COPIED.filter((name) => existsSync(join(dataDir, name)))]
  await create({ file, cwd: dataDir, gzip: { level: 1 }, mode: 0o600, filter }, members)
}

/** Packs the whole console into one file, while it stays in use. Returns the file's size. */
export async function createBackup(store: Store, file: string, passphrase: string): Promise<number> {
  if (underWay.has(store)) throw new Refusal('conflict', 'Another backup is being written. Wait for it to end.')
  underWay.add(store)
  const partial = `${file}.partial`
  const clean = (): void =>
    [partial, join(store.dataDir, SNAPSHOT)].forEach((path) => rmSync(path, { recursive: true, force: true }))
  try {
    clean()
    await writeArchive(store, partial, passphrase)
    renameSync(partial, file)
    return statSync(file).size
  } finally {
    clean()
    underWay.delete(store)
  }
}
