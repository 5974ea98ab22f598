import type Database from 'better-sqlite3'
import { drizzle } from 'drizzle-orm/better-sqlite3'
import { migrate } from 'drizzle-orm/better-sqlite3/migrator'
import { readMigrationFiles } from 'drizzle-orm/migrator'
import { mkdirSync, renameSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { Refusal } from '../../shared/problem.ts'
import { packageRoot } from '../platform/installation.ts'

export const MIGRATIONS = join(packageRoot, 'electron/store/migrations')

/** The format of a database is the number of migrations that it has had. */
function formatOf(sqlite: Database.Database): number {
  if (!sqlite.prepare(`select 1 from sqlite_master where name = '__drizzle_migrations'`).get()) return 0
  return sqlite.prepare('select count(*) from __drizzle_migrations').pluck().get() as number
}

export function refuseNewerFormat(
  sqlite: Database.Database,
  migrationsFolder = MIGRATIONS,
): { format: number; newest: number } {
  const [format, newest] = [formatOf(sqlite), readMigrationFiles({ migrationsFolder }).length]
  if (format <= newest) return { format, newest }
  throw new Refusal(
    'unavailable',
    `This data was written by a newer Windlass (format ${format}; this one reads up to ${newest}), and has been left as it is. Upgrade Windlass.`,
  )
}

function backUp(sqlite: Database.Database, format: number): void {
  const copy = join(dirname(sqlite.name), 'backups', `format-${format}.db`)
  mkdirSync(dirname(copy), { recursive: true })
  rmSync(`${copy}.partial`, { force: true })
  sqlite.prepare('vacuum into ?').run(`${copy}.partial`)
  renameSync(`${copy}.partial`, copy)
}

/** Brings a database to the newest format in one transaction, keeping a copy of what it was. */
export function migrateDatabase(sqlite: Database.Database, migrationsFolder = MIGRATIONS): void {
  const { format, newest } = refuseNewerFormat(sqlite, migrationsFolder)
  sqlite.pragma('journal_mode = WAL')
  if (format === newest) return
  if (format > 0) backUp(sqlite, format)
  // A migration rebuilds a table by dropping it, which would cascade to every row that refers to it.
  sqlite.pragma('foreign_keys = OFF')
  migrate(drizzle(sqlite), { migrationsFolder })
}
