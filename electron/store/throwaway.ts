import Database from 'better-sqlite3'
import { getTableName, type Table } from 'drizzle-orm'
import { drizzle } from 'drizzle-orm/better-sqlite3'
import type { Store } from './store.ts'

interface SchemaEntry {
  type: string
  name: string
  sql: string
}

function copyInto(copy: Database.Database, file: string, leftEmpty: ReadonlySet<string>): void {
  copy.pragma('foreign_keys = OFF')
  copy.prepare('attach ? as original').run(file)
  copy.transaction(() => {
    const entries = copy
      .prepare<[], SchemaEntry>(`select * from original.sqlite_schema where name not glob 'sqlite_*' order by rowid`)
      .all()
    for (const { type, name, sql } of entries) {
      copy.exec(sql)
      if (type === 'table' && !leftEmpty.has(name))
        copy.exec(`insert into main."${name}" select * from original."${name}"`)
    }
    copy.exec(
      'delete from main.sqlite_sequence; insert into main.sqlite_sequence select * from original.sqlite_sequence',
    )
  })()
  copy.exec('detach original')
  copy.pragma('foreign_keys = ON')
}

/** A copy in memory of what the store has committed. Nothing that is written to it reaches the store. */
export function throwawayCopy(store: Store, leftEmpty: readonly Table[]): Store {
  const copy = new Database(':memory:')
  copyInto(copy, store.db.$client.name, new Set(leftEmpty.map(getTableName)))
  return {
    ...store,
    db: drizzle(copy),
    transaction: (work) => copy.transaction(work).immediate(),
    close: () => copy.close(),
  }
}
