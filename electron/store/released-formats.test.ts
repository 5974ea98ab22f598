import Database from 'better-sqlite3'
import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchConsole } from '../api/testing/scratch-console.ts'
import { scratchFolder } from '../platform/testing/files.ts'

// Each folder is a data directory as a release left it after `demo --headless`, less the machine's facts.
// Never change one: add the next.
const fixtures = join(import.meta.dirname, 'fixtures')

test.each(readdirSync(fixtures))('a data directory of %s opens whole', async (format) => {
  const dataDir = scratchFolder()
  cpSync(join(fixtures, format), dataDir, { recursive: true })
  const { call } = scratchConsole(dataDir)

  const clusters = await call('clusters.list', {})
  const idOf = (name) => clusters.find((cluster) => cluster.name === name).id
  expect(clusters.map(({ name }) => name).sort()).toEqual([
    'demo-cloud',
    'demo-offices',
    'demo-platform',
    'demo-shop',
    'demo-watchtower',
  ])
  for (const { id: clusterId, hostCount } of clusters) {
    expect(await call('hosts.list', { clusterId })).toHaveLength(hostCount)
    expect(hostCount).toBeGreaterThan(0)
  }

  const [store] = await call('services.list', { clusterId: idOf('demo-shop') })
  expect(store).toMatchObject({ key: 'store', hostCount: 2 })
  const changes = [{ key: 'password', value: 'change-me-soon' }]
  expect(await call('config.set', { objectId: store.id, changes })).toMatchObject({ changed: false })
  const reconfigure = await call('runs.preview', {
    request: { kind: 'action', objectId: idOf('demo-shop'), action: 'reconfigure' },
  })
  expect(reconfigure.plan.steps.map(({ hosts }) => hosts)).toEqual([
    ['demo-db1', 'demo-db2'],
    ['demo-web1', 'demo-web2'],
  ])
  for (const { launch } of (await call('demo.setUp', {})).parts) {
    expect((await call('runs.preview', { request: launch })).plan.steps.length).toBeGreaterThan(0)
  }

  const { runs } = await call('runs.list', {})
  expect(runs.map(({ status }) => status)).toEqual(Array(5).fill('success'))
  for (const { id: runId, stepCount } of runs) {
    expect((await call('runs.plan', { runId })).steps).toHaveLength(stepCount)
    for (const { id: jobId } of (await call('runs.steps', { runId })).flatMap(({ jobs }) => jobs)) {
      const { rows } = await call('logs.read', { jobId })
      expect(readFileSync(join(fixtures, format, `logs/${runId}/${jobId}.log`), 'utf8')).toContain(rows.at(-1).text)
    }
  }

  const database = new Database(join(dataDir, 'windlass.db'), { readonly: true })
  expect([database.pragma('integrity_check', { simple: true }), database.pragma('foreign_key_check')]).toEqual([
    'ok',
    [],
  ])
  database.close()
})
