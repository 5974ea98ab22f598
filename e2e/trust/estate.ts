import { join } from 'node:path'
import { collectionFiles } from '../../electron/bundles/tdp/testing/collections.ts'
import { task } from '../../electron/bundles/fuel/testing/plugin-files.ts'
import { pluginFolder } from '../../electron/bundles/fuel/testing/plugins.ts'
import { writeYaml } from '../../electron/formats/yaml/write.ts'
import { scratchFolder } from '../../electron/platform/testing/files.ts'
import type { Call, Input } from '../../shared/contract/index.ts'
import type { Run } from '../../shared/run.ts'
import type { Mapping, Value } from '../../shared/value.ts'

// A small cluster of each kind, whose one host is this machine.

type Files = Record<string, string>

export function playbook(tasks: Value[], more: Mapping = {}): string {
  return writeYaml([{ hosts: 'all', gather_facts: false, ...more, tasks }])
}

async function load(call: Call, path: string): Promise<number> {
  return (await call('bundles.load', { path })).id
}

async function addLocalHost(call: Call, clusterId: number): Promise<void> {
  const { createdIds: hostIds } = await call('hosts.add', { clusterId, text: `host-${clusterId}` })
  await call('connections.set', { hostIds, changes: { local: true } })
}

export async function adcmCluster(call: Call, definition: Mapping, files: Files): Promise<number> {
  const config = writeYaml([{ type: 'cluster', name: 'sample', version: '1', ...definition }])
  const bundleId = await load(call, scratchFolder({ 'config.yaml': config, ...files }))
  const { id } = await call('clusters.create', { name: 'adcm', bundleId })
  await addLocalHost(call, id)
  return id
}

/** Its one operation is `app_config`. */
export async function tdpCluster(call: Call, tasks: Value[]): Promise<number> {
  const files = collectionFiles({ app_config: { after: [], hosts: 'all', tasks } })
  const bundleIds = [await load(call, scratchFolder({ ...files, 'tdp_vars_defaults/app/app.yml': 'port: 1\n' }))]
  const { id } = await call('tdp.create', { name: 'tdp', bundleIds })
  await addLocalHost(call, id)
  return id
}

/** Its plugin, `sample`, has one setting, `given`, and one task, which prints the host's settings. */
export async function fuelCluster(call: Call, type: 'text' | 'password', value: string): Promise<number> {
  const plugin = pluginFolder({
    'tasks.yaml': task('shell', { cmd: 'cat "$ASTUTE_YAML"', retries: 0 }),
    'environment_config.yaml': `attributes: {given: {type: ${type}, label: Given, weight: 1, value: ''}}`,
  })
  const { id: clusterId } = await call('clusters.create', { name: 'fuel' })
  await addLocalHost(call, clusterId)
  await call('plugins.setPlatform', { clusterId, changes: { folder: join(scratchFolder(), 'etc') } })
  await call('plugins.enable', { clusterId, bundleId: await load(call, plugin) })
  await call('config.set', { objectId: clusterId, plugin: 'sample', changes: [{ key: 'given', value }] })
  return clusterId
}

/** Of `site.yml`, on the inventory in the same files' `inventory/`. */
export async function jobTemplate(
  call: Call,
  files: Files,
  vaultPasswords: Files = {},
): Promise<{ templateId: number; clusterId: number }> {
  const folder = scratchFolder(files)
  const source = { sources: [join(folder, 'inventory')], vaultPasswords, storePasswords: true }
  const { clusterId } = await call('inventory.import', { ...source, into: { name: 'plain' } })
  const bundleId = await load(call, folder)
  const { id } = await call('templates.create', { name: 'Site', bundleId, clusterId, playbook: 'site.yml' })
  return { templateId: id, clusterId }
}

export async function runToEnd(
  call: Call,
  request: Input<'runs.launch'>['request'],
): Promise<Run & { jobIds: number[]; log: string }> {
  const { runId } = await call('runs.launch', { request })
  const run = await call('runs.wait', { runId })
  const jobIds = (await call('runs.steps', { runId })).flatMap(({ jobs }) => jobs.map(({ id }) => id))
  const logs = await Promise.all(jobIds.map((jobId) => call('logs.read', { jobId })))
  return { ...run, jobIds, log: logs.flatMap(({ rows }) => rows.map(({ text }) => text)).join('') }
}
