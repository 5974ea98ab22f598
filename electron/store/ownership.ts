import Database from 'better-sqlite3'
import { join } from 'node:path'

/**
 * Makes this process the one owner of a data directory, and returns the function that gives it up, or undefined if
 * another process has it. The lock is SQLite's, so the kernel lifts it when its holder dies.
 */
export function takeOwnership(dataDir: string): (() => void) | undefined {
  const lock = new Database(join(dataDir, 'owner.lock'), { timeout: 0 })
  try {
    lock.pragma('journal_mode = OFF')
    lock.exec('begin exclusive')
    return () => lock.close()
  } catch (error) {
    lock.close()
    if (error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY') return undefined
    throw error
  }
}
