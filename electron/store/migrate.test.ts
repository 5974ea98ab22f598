import Database from 'better-sqlite3'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { scratchFolder } from '../platform/testing/files.ts'
import { migrateDatabase } from './migrate.ts'

const first = [
  'create table parent (id integer primary key)',
  'create table child (parent references parent on delete cascade)',
  'insert into parent values (1)',
  'insert into child values (1)',
]
const rebuild = [
  'create table next (id integer primary key, name)',
  'insert into next select id, null from parent',
  'drop table parent',
  'alter table next rename to parent',
]

function release(...migrations) {
  const entries = migrations.map((_, idx) => ({ idx, when: idx + 1, tag: `m${idx}`, breakpoints: true }))
  const files = migrations.map((statements, idx) => [`m${idx}.sql`, statements.join('--> statement-breakpoint\n')])
  return scratchFolder({ 'meta/_journal.json': JSON.stringify({ entries }), ...Object.fromEntries(files) })
}

function open(path) {
  const sqlite = new Database(path)
  onTestFinished(() => void sqlite.close())
  return sqlite
}

const children = (sqlite) => sqlite.prepare('select count(*) from child').pluck().get()

test('a migration that rebuilds a table loses no row, and a copy is taken first', () => {
  const folder = scratchFolder()
  migrateDatabase(open(join(folder, 'db')), release(first))
  const upgraded = open(join(folder, 'db'))
  migrateDatabase(upgraded, release(first, rebuild))
  expect([children(upgraded), children(open(join(folder, 'backups/format-1.db')))]).toEqual([1, 1])
})

test('a migration that fails half-way changes nothing', () => {
  const sqlite = open(join(scratchFolder(), 'db'))
  migrateDatabase(sqlite, release(first))
  expect(() => migrateDatabase(sqlite, release(first, ['delete from child', 'nonsense']))).toThrow(/nonsense/)
  expect(children(sqlite)).toBe(1)
})

test('a database from a newer release is refused untouched', () => {
  const path = join(scratchFolder(), 'db')
  const newer = open(path)
  migrateDatabase(newer, release(first, rebuild))
  newer.close()
  const before = readFileSync(path)
  const older = open(path)
  expect(() => migrateDatabase(older, release(first))).toThrow('newer Windlass')
  older.close()
  expect(readFileSync(path).equals(before)).toBe(true)
})
