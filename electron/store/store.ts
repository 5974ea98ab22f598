import Database from 'better-sqlite3'
import { drizzle, type BetterSQLite3Database } from 'drizzle-orm/better-sqlite3'
import { migrate } from 'drizzle-orm/better-sqlite3/migrator'
import { join } from 'node:path'
import type { ChangeEvent } from '../../shared/events.ts'
import { packageRoot } from '../platform/installation.ts'
import { DATABASE_FILE, type Key } from './key.ts'
import { createSealer, type Sealer } from './sealer.ts'

/** An open data directory. */
export interface Store extends Sealer {
  dataDir: string
  keyLocation: Key['location']
  db: BetterSQLite3Database & { $client: Database.Database }
  /** All or nothing. Calls nest as savepoints, and `work` must not be asynchronous. */
  transaction: <T>(work: () => T) => T
  publish: (event: ChangeEvent) => void
  /** Returns the function that ends the subscription. */
  subscribe: (listener: (event: ChangeEvent) => void) => () => void
  close: () => void
}

export function openStore(dataDir: string, key: Key): Store {
  const sqlite = new Database(join(dataDir, DATABASE_FILE))
  sqlite.pragma('journal_mode = WAL')
  sqlite.pragma('synchronous = FULL')
  sqlite.pragma('foreign_keys = ON')
  const db = drizzle(sqlite)
  migrate(db, { migrationsFolder: join(packageRoot, 'electron/store/migrations') })
  const listeners = new Set<(event: ChangeEvent) => void>()
  return {
    ...createSealer(key.bytes),
    keyLocation: key.location,
    dataDir,
    db,
    transaction: (work) => sqlite.transaction(work).immediate(),
    publish: (event) => listeners.forEach((listener) => listener(event)),
    subscribe(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
    close: () => sqlite.close(),
  }
}
