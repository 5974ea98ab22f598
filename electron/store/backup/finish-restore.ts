import { existsSync, mkdirSync, readdirSync, renameSync, rmdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { DATABASE_FILE } from '../key.ts'

export const PENDING = 'restoring'

/** Puts a staged backup in place, and what it replaces under `backups/`. After a crash it carries on where it stopped. */
export function finishRestore(dataDir: string): void {
  const pending = join(dataDir, PENDING)
  if (!existsSync(pending)) return
  const replaced = join(dataDir, 'backups', `replaced-${statSync(pending).birthtime.toISOString().replaceAll(':', '')}`)
  mkdirSync(replaced, { recursive: true })
  for (const name of readdirSync(pending)) {
    const displaced = name === DATABASE_FILE ? [`${name}-wal`, `${name}-shm`, name] : [name]
    for (const old of displaced) if (existsSync(join(dataDir, old))) renameSync(join(dataDir, old), join(replaced, old))
    renameSync(join(pending, name), join(dataDir, name))
  }
  rmdirSync(pending)
}
