import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runs } from '../../store/schema/runs.ts'
import { writeSetting } from '../../store/settings.ts'
import { scratchStore } from '../../store/testing/scratch-store.ts'
import { DAY_MS, LOG_DAYS_SETTING, pruneLogs } from './prune.ts'

test('logs are pruned only once asked for, and only those of runs that ended long enough ago', async () => {
  const store = scratchStore()
  const folders = [0, 95 * DAY_MS, null].map((endedAt) => {
    const row = {
      kind: 'action',
      title: 'Run',
      status: endedAt === null ? 'running' : 'success',
      createdAt: 0,
      endedAt,
      stepCount: 1,
    }
    const folder = join(store.dataDir, 'logs', String(store.db.insert(runs).values(row).returning().get().id))
    mkdirSync(folder, { recursive: true })
    return folder
  })
  const prune = () => pruneLogs(store, 100 * DAY_MS)
  expect(await prune()).toBe(0)
  writeSetting(store, LOG_DAYS_SETTING, 30)
  expect([await prune(), await prune()]).toEqual([1, 0])
  expect(folders.map((folder) => existsSync(folder))).toEqual([false, true, true])
  expect(
    store.db
      .select()
      .from(runs)
      .all()
      .map(({ notes }) => notes.length),
  ).toEqual([1, 0, 0])
})
