import { mkdtempSync, realpathSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import type { BundleKind } from '../../shared/model.ts'
import { Refusal } from '../../shared/problem.ts'
import { copyFolder, digestOf, listFolder, stampOf, type FolderEntry } from './folder.ts'
import type { BundleContent } from './loader.ts'
import { loaderFor } from './loaders.ts'

export type ReadBundle = BundleContent & { kind: BundleKind }

/** A validated copy that is not stored yet. */
export type StagedBundle = ReadBundle & { root: string; source: string; digest: string; stamp: string }

function locate(path: string): { source: string; isFolder: boolean } {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats) throw new Refusal('not-found', `There is no folder or archive at ${path}.`)
  return { source: realpathSync(path), isFolder: stats.isDirectory() }
}

async function unpack(archive: string, into: string): Promise<string> {
  const { unpackArchive } = await import('./archive.ts')
  return unpackArchive(archive, into)
}

function readFolder(root: string, entries: FolderEntry[], source: string): ReadBundle {
  const files = entries.filter(({ stats }) => !stats.isDirectory()).map(({ path }) => path)
  const folder = { root, files, name: basename(source).replace(/\.(tar(\.\w+)?|tgz)$/, '') }
  const loader = loaderFor(folder)
  return { kind: loader.kind, ...loader.read(folder) }
}

/** Checks a folder or archive of any kind and keeps nothing. */
export async function readBundle(path: string): Promise<ReadBundle> {
  const { source, isFolder } = locate(path)
  if (isFolder) return readFolder(source, listFolder(source), source)
  const scratch = mkdtempSync(join(tmpdir(), 'windlass-'))
  try {
    const root = await unpack(source, join(scratch, 'bundle'))
    return readFolder(root, listFolder(root), source)
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}

/** Copies first and reads the copy, so that what is validated is what will run. */
export async function stageBundle({ path, into }: { path: string; into: string }): Promise<StagedBundle> {
  const { source, isFolder } = locate(path)
  const stamp = stampOf(source)
  if (isFolder) copyFolder(source, into)
  const root = isFolder ? into : await unpack(source, into)
  const entries = listFolder(root)
  return { ...readFolder(root, entries, source), root, source, stamp, digest: await digestOf(root, entries) }
}
