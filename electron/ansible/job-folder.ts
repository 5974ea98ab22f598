import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { stopLeftover, type ProcessIdentity } from './process-tree.ts'

const PROCESS_FILE = 'process.json'

/** Exists while a job runs, so any that is found at start-up was left by a crash. */
export interface JobFolder {
  privateDir: string
  noteProcess: (process: ProcessIdentity) => void
  remove: () => void
}

function foldersRoot(dataDir: string): string {
  return join(dataDir, 'running')
}

export function createJobFolder(dataDir: string, name: number | string): JobFolder {
  const folder = join(foldersRoot(dataDir), String(name))
  const privateDir = join(folder, 'private')
  mkdirSync(privateDir, { recursive: true, mode: 0o700 })
  return {
    privateDir,
    noteProcess: (process) => writeFileSync(join(folder, PROCESS_FILE), JSON.stringify(process)),
    remove: () => rmSync(folder, { recursive: true, force: true }),
  }
}

/** A crash may have come before the file, or in the middle of it. */
function processNotedIn(folder: string): ProcessIdentity[] {
  try {
    return [JSON.parse(readFileSync(join(folder, PROCESS_FILE), 'utf8'))]
  } catch {
    return []
  }
}

/** Stops the processes of jobs that an earlier console left behind, and removes their private files. */
export async function clearJobFolders(dataDir: string): Promise<void> {
  const root = foldersRoot(dataDir)
  if (!existsSync(root)) return
  await Promise.all(
    readdirSync(root)
      .flatMap((name) => processNotedIn(join(root, name)))
      .map(stopLeftover),
  )
  rmSync(root, { recursive: true, force: true })
}
