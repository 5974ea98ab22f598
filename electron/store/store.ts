import Database from 'better-sqlite3'
import { drizzle, type BetterSQLite3Database } from 'drizzle-orm/better-sqlite3'
import { join } from 'node:path'
import type { ChangeEvent } from '../../shared/events.ts'
import { DATABASE_FILE, type Key } from './key.ts'
import { migrateDatabase } from './migrate.ts'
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

function openDatabase(path: string): Database.Database {
  const sqlite = new Database(path)
  try {
    migrateDatabase(sqlite)
    // A change that was acknowledged must outlast a power cut.
    sqlite.pragma('synchronous = FULL')
    sqlite.pragma('foreign_keys = ON')
    return sqlite
  } catch (error) {
    sqlite.close()
    throw error
  }
}

export function openStore(dataDir: string, key: Key): Store {
  const sqlite = openDatabase(join(dataDir, DATABASE_FILE))
  const db = drizzle(sqlite)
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
