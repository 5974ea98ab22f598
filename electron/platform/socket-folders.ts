import { createHash } from 'node:crypto'
import { lstatSync, mkdtempSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { join } from 'node:path'

// A socket's path may be about 100 bytes long, which rules out the data directory, and on macOS also $TMPDIR.
const PARENT = '/tmp'

function prefixOf(dataDir: string): string {
  const identity = `${statSync(dataDir).ino} ${realpathSync(dataDir)}`
  // In lower case, since Node warns of a prefix that ends in X.
  return `windlass-${createHash('sha256').update(identity).digest('base64url').slice(0, 6).toLowerCase()}`
}

/** Owner-only, and named after the data directory, so that its next owner finds what a crash left. */
export function createSocketFolder(dataDir: string): string {
  return mkdtempSync(join(PARENT, prefixOf(dataDir)))
}

export function socketFoldersOf(dataDir: string): string[] {
  const prefix = prefixOf(dataDir)
  return readdirSync(PARENT)
    .filter((name) => name.startsWith(prefix))
    .map((name) => join(PARENT, name))
    .filter((path) => {
      const stats = lstatSync(path, { throwIfNoEntry: false })
      return stats?.isDirectory() && stats.uid === process.getuid!()
    })
}
