import { expect, test } from 'vitest'
import { entityOf } from '../../../shared/tdp-status.ts'
import { resourcePath } from '../../platform/installation.ts'
import { readTexts, takeSnapshot } from '../tdp-variables/files.ts'
import { clusterStatus, countStale, staleRows } from './status.ts'
import { scratchDeployment } from './testing/deployment.ts'

const demo = (path: string) => resourcePath('demo/tdp', path)

async function deployed() {
  const sources = ['hosts.ini', 'platform/topology.ini', 'site/topology.ini'].map(demo)
  const deployment = await scratchDeployment([demo('platform'), demo('site')], sources)
  const { store, cluster } = deployment
  deployment.run({ type: 'dag' })
  const due = () =>
    staleRows(store, cluster)
      .filter(({ host }) => host !== null)
      .map((row) => `${entityOf(row)}${row.toConfig ? ' config' : ''}${row.toRestart ? ' restart' : ''}`)
  return { ...deployment, due, textOf: (file: string) => readTexts(store, cluster.id)[file]! }
}

test('a comment or an undone edit makes nothing stale', async () => {
  const { store, cluster, save, set, due, textOf } = await deployed()
  const original = textOf('queue/queue.yml')
  await save('queue/queue.yml', `# A remark\n${original}`)
  expect(countStale(store, cluster.id)).toBe(0)
  await set('queue/queue.yml', { settings: { port: 1 } })
  expect(due()).toEqual(['api_server restart', 'queue_broker config restart'])
  expect(countStale(store, cluster.id)).toBe(3)
  expect(staleRows(store, cluster)[0]!.reasons).toEqual([
    'A dependency is affected: settings › port changed in queue/queue.yml',
  ])
  await save('queue/queue.yml', original)
  expect(countStale(store, cluster.id)).toBe(0)
})

test('an inherited key counts where a role or a variable names it and nothing overrides it', async () => {
  const { store, cluster, set, run, due } = await deployed()
  await set('all/all.yml', { city: 'Lyon', region: '{{ city }}' })
  await set('api/api.yml', { log_level: 'warn', banner: 'Hello from {{ region }}' })
  await set('metrics/metrics.yml', { log_level: 'warn' })
  run({ type: 'reconfigure' })

  await set('all/all.yml', { city: 'Lille', misspelt: 1 })
  expect(due()).toEqual(['api_server config restart'])
  expect(clusterStatus(store, cluster).unreached).toEqual([{ file: 'all/all.yml', keys: ['misspelt'] }])
  run({ type: 'reconfigure' })

  await set('all/all.yml', { log_level: 'debug' })
  expect(due()).toEqual(['api_server restart', 'queue_broker config restart'])
})

test('what follows a change stays stale until it has restarted after it', async () => {
  const { set, record, due } = await deployed()
  await set('queue/queue_broker.yml', { settings: { retention_hours: 1 } })
  record('api_server_restart')
  record('queue_broker_restart')
  record('queue_broker_config')
  record('queue_broker_start')
  expect(due()).toEqual(['api_server restart', 'queue_broker restart'])
  record('queue_broker_restart')
  expect(due()).toEqual(['api_server restart'])
  record('api_server_restart')
  expect(due()).toEqual([])
})

test('a host whose config failed stays stale, even once the edit is undone', async () => {
  const { store, cluster, set, record } = await deployed()
  await set('metrics/metrics.yml', { settings: { interval_seconds: 5 } })
  record('metrics_agent_config', 'demo-node2', false)
  await set('metrics/metrics.yml', { settings: { interval_seconds: 30 } })
  expect(staleRows(store, cluster)).toMatchObject([{ host: 'demo-node2', toConfig: true, toRestart: false }])
})

test('an edit made during a run stays stale', async () => {
  const { store, cluster, set, record, due } = await deployed()
  await set('api/api.yml', { banner: 'First' })
  const snapshot = takeSnapshot(store, cluster.id)
  await set('api/api.yml', { banner: 'Second' })
  for (const operation of ['api_server_config', 'api_server_restart']) record(operation, null, true, snapshot)
  expect(due()).toEqual(['api_server config restart'])
})
