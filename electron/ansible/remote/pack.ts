import { zipSync, type Zippable } from 'fflate'
import { existsSync, readdirSync, readFileSync, readlinkSync, realpathSync, statSync } from 'node:fs'
import { isAbsolute, join, relative } from 'node:path'
import { Refusal } from '../../../shared/problem.ts'

const [FILE, FOLDER, LINK] = [0o100600, 0o040700, 0o120777]
const UNIX = 3
/** What a zip without extensions can hold, and what is reasonable to keep in memory. */
const MOST_ENTRIES = 65_535
const MOST_BYTES = 2 ** 30

export interface Parcel {
  /** Where the zip is unpacked on the node. */
  root: string
  /** The folder on the node under which the console's paths are repeated. */
  mirror: string
  /** Folders of the console. */
  trees: string[]
  /** By their paths on the node. */
  files: { path: string; content: string; executable?: boolean }[]
}

export function isInside(folder: string, path: string): boolean {
  return path === folder || path.startsWith(`${folder}/`)
}

/** The zip that `ansible-runner worker` unpacks. It restores modes and links. */
export function pack({ root, mirror, trees, files }: Parcel): Uint8Array {
  const entries = new Map<string, Zippable[string]>()
  const packed: string[] = []
  let size = 0

  function add(path: string, mode: number, content: Uint8Array = new Uint8Array()): void {
    size += content.length
    if (entries.size >= MOST_ENTRIES || size > MOST_BYTES)
      throw new Refusal('invalid', 'A job on an execution node can take along at most 65,535 files and 1 GiB.')
    entries.set(relative(root, path) + (mode === FOLDER ? '/' : ''), [content, { os: UNIX, attrs: mode * 2 ** 16 }])
  }

  /** What a link leads to outside its tree comes along too. */
  function addLink(path: string, tree: string): void {
    if (!existsSync(path)) return
    const [text, target] = [readlinkSync(path), realpathSync(path)]
    const staysInside = !isAbsolute(text) && isInside(realpathSync(tree), target)
    add(mirror + path, LINK, Buffer.from(staysInside ? text : mirror + target))
    if (!staysInside) addTree(target)
  }

  function addPath(path: string, tree: string): void {
    const stats = statSync(path)
    if (stats.isFile()) add(mirror + path, FILE | (stats.mode & 0o777), readFileSync(path))
    if (!stats.isDirectory()) return
    add(mirror + path, FOLDER)
    for (const entry of readdirSync(path, { withFileTypes: true }))
      (entry.isSymbolicLink() ? addLink : addPath)(join(path, entry.name), tree)
  }

  function addTree(tree: string): void {
    if (!existsSync(tree) || packed.some((other) => isInside(other, tree))) return
    packed.push(tree)
    addPath(tree, tree)
  }

  trees.toSorted((a, b) => a.length - b.length).forEach(addTree)
  for (const { path, content, executable } of files) add(path, FILE | (executable ? 0o100 : 0), Buffer.from(content))
  return zipSync(Object.fromEntries(entries), { level: 1 })
}
