import { globSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { stopLeftovers } from './process-tree.ts'

const MARK_ENDING = '.mark'

/** Exists while a job runs, so any that is found at start-up was left by a crash. */
export interface JobFolder {
  privateDir: string
  noteProcess: (mark: string) => void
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
    noteProcess: (mark) => writeFileSync(join(folder, mark + MARK_ENDING), ''),
    remove: () => rmSync(folder, { recursive: true, force: true }),
  }
}

/** Stops the processes of jobs that an earlier console left behind, and removes their private files. */
export async function clearJobFolders(dataDir: string): Promise<void> {
  const root = foldersRoot(dataDir)
  await stopLeftovers(globSync(`*/*${MARK_ENDING}`, { cwd: root }).map((path) => basename(path, MARK_ENDING)))
  rmSync(root, { recursive: true, force: true })
}
