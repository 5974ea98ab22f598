import { createHash } from 'node:crypto'
import {
  chmodSync,
  constants,
  copyFileSync,
  createReadStream,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  symlinkSync,
  type Stats,
} from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { refuseIfAny, type Problem } from '../../shared/problem.ts'
import { byCodePoint } from '../../shared/words.ts'
import { sizeGuard } from './limits.ts'

export interface FolderEntry {
  path: string
  stats: Stats
  /** Where a link leads, from its own folder. */
  link?: string
}

/** What version control, macOS and Python leave in a folder, and no bundle means to ship. */
export function isLitter(name: string): boolean {
  return name.startsWith('._') || ['.git', '.DS_Store', '__MACOSX', '__pycache__'].includes(name)
}

export function leavesFolder(relativePath: string): boolean {
  return relativePath.startsWith('/') || relativePath.split('/').includes('..')
}

function linkTarget(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : resolve(dirname(path), readlinkSync(path))
}

/** Folders, files and links below the root, parents first. A link that leads out of the root refuses the bundle. */
export function listFolder(givenRoot: string): FolderEntry[] {
  const root = realpathSync(givenRoot)
  const entries: FolderEntry[] = []
  const problems: Problem[] = []
  const count = sizeGuard()

  function visit(path: string): void {
    const absolute = join(root, path)
    const stats = lstatSync(absolute)
    count(stats.size)
    if (stats.isFile()) entries.push({ path, stats })
    else if (stats.isSymbolicLink()) {
      const target = linkTarget(absolute)
      entries.push({ path, stats, link: relative(dirname(absolute), target) || '.' })
      if (!leavesFolder(relative(root, target))) return
      problems.push({
        file: path,
        message: `This link leads outside the bundle, to ${readlinkSync(absolute)}.`,
        remedy: 'Put a copy in its place.',
      })
    } else if (stats.isDirectory() && !existsSync(join(absolute, 'pyvenv.cfg'))) {
      entries.push({ path, stats })
      visitChildren(path)
    }
  }
  function visitChildren(path: string): void {
    for (const name of readdirSync(join(root, path)).sort(byCodePoint)) if (!isLitter(name)) visit(join(path, name))
  }

  visitChildren('')
  refuseIfAny(problems, 'The bundle reaches outside its folder.')
  return entries
}

export function copyFolder(from: string, to: string, wanted: (path: string) => boolean = () => true): void {
  const entries = listFolder(from).filter(({ path }) => wanted(path))
  mkdirSync(to)
  for (const { path, stats, link } of entries) {
    if (link) symlinkSync(link, join(to, path))
    else if (stats.isDirectory()) mkdirSync(join(to, path))
    else {
      copyFileSync(join(from, path), join(to, path), constants.COPYFILE_FICLONE)
      chmodSync(join(to, path), stats.mode & 0o777)
    }
  }
}

/** A hash of names, content and the right to execute. */
export async function digestOf(root: string, entries: FolderEntry[]): Promise<string> {
  const hash = createHash('sha256')
  for (const { path, stats, link } of entries) {
    hash.update(JSON.stringify([path, link ?? (stats.isFile() && [stats.size, stats.mode & 0o100])]))
    if (stats.isFile()) for await (const chunk of createReadStream(join(root, path))) hash.update(chunk)
  }
  return hash.digest('hex').slice(0, 32)
}

/** A hash of names, sizes and times: it tells that a folder or archive is untouched without reading it. */
export function stampOf(source: string): string {
  const stats = lstatSync(source)
  const entries = stats.isFile() ? [{ path: '', stats }] : listFolder(source)
  const marks = entries.map(({ path, stats: { size, ctimeMs } }) => [path, size, ctimeMs])
  return createHash('sha256').update(JSON.stringify(marks)).digest('hex').slice(0, 32)
}
