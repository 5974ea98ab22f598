import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { task } from '../bundles/fuel/testing/plugin-files.ts'
import { pluginFolder } from '../bundles/fuel/testing/plugins.ts'
import { scratchFolder } from '../platform/testing/files.ts'
import { scratchConsole } from './testing/scratch-console.ts'

const shell = (cmd, fields = {}) => task('shell', { cmd, retries: 0 }, fields)

async function site(hosts = '[controller]\nc1\n[compute]\nn1\nn2\n[master]\nn2\n') {
  const { call } = scratchConsole()
  const sources = [join(scratchFolder({ hosts }), 'hosts')]
  const { clusterId } = await call('inventory.import', { sources, into: { name: 'site' } })
  async function enable(files, metadata = {}, on = clusterId) {
    const { id: bundleId } = await call('bundles.load', { path: pluginFolder(files, metadata) })
    await call('plugins.enable', { clusterId: on, bundleId })
    return bundleId
  }
  const preview = async () => (await call('runs.preview', { request: { kind: 'plugins', clusterId } })).plan
  const refusal = () => preview().catch(({ problems }) => problems.map(({ message }) => message))
  const setPlatform = (changes) => call('plugins.setPlatform', { clusterId, changes })
  return { call, clusterId, enable, preview, refusal, setPlatform }
}

test('tasks go by stage, number, plugin and position, and a role without hosts is pointed out', async () => {
  const { enable, preview } = await site()
  const at = (cmd, stage, role = '*') => shell(cmd, { stage, role })
  const ofZeta = [at('z-post', 'post_deployment'), at('z-100', 'pre_deployment/100'), at('z-0', 'pre_deployment')]
  await enable({ 'tasks.yaml': [...ofZeta, at('z-neg', 'pre_deployment/-1.5')].join('') }, { name: 'zeta' })
  const ofAlpha = [
    at('a-20', 'pre_deployment/20', ['compute', 'controller', 'ceph']),
    at('a-first', 'pre_deployment', ['/cont/']),
    at('a-second', 'pre_deployment/0', ['compute']),
    at('a-never', 'pre_deployment', ['ceph']),
  ]
  await enable({ 'tasks.yaml': ofAlpha.join('') }, { name: 'alpha' })
  const { steps, warnings } = await preview()
  expect(steps.map(({ title, hosts }) => `${title} ${hosts.length}`)).toEqual([
    'Deliver zeta 3',
    'Deliver alpha 3',
    'z-neg 3',
    'a-first 1',
    'a-second 2',
    'z-0 3',
    'a-20 3',
    'z-100 3',
    'z-post 3',
  ])
  expect(warnings).toEqual(['The role ceph matches no host, which leaves out 1 task.'])
})

test('a launch is refused below the platform version, and for tasks of the OpenStack graph', async () => {
  const { call, enable, preview, refusal, setPlatform } = await site()
  const bundleId = await enable({ 'tasks.yaml': task('reboot', {}) })
  expect((await preview()).steps.at(-1)).toMatchObject({ type: 'reboot', onFailure: 'halt' })
  await setPlatform({ version: '6.0' })
  expect(await refusal()).toEqual(['sample needs platform version 6.1 or later, and the cluster has 6.0.'])
  await setPlatform({ version: '10.0' })
  const graph = { 'deployment_tasks.yaml': '- {id: tune, type: skipped}' }
  await enable(graph, { name: 'graph', package_version: '3.0.0', fuel_version: ['7.0'] })
  expect(await refusal()).toEqual([expect.stringContaining("hook into Fuel's own OpenStack graph")])
  await expect(call('bundles.delete', { bundleId })).rejects.toThrow('is used by site')
})

test('the master is a named host and never this machine, and no source leaves the plugin', async () => {
  const { call, clusterId, enable, preview, refusal, setPlatform } = await site()
  const copy = (src) => task('copy_files', { files: [{ src, dst: 'key' }] })
  await enable({ 'tasks.yaml': shell('true', { role: 'master' }) + copy('/var/lib/key') })
  expect(await refusal()).toEqual(
    [1, 2].map((n) => expect.stringContaining(`Task ${n} of sample: It needs the master`)),
  )
  const [{ id: masterHostId }] = await call('hosts.list', { clusterId })
  await setPlatform({ masterHostId })
  expect((await preview()).steps.slice(1).map(({ hosts }) => hosts)).toEqual([['c1'], ['n1', 'n2']])
  await call('connections.set', { hostIds: [masterHostId], changes: { local: true } })
  expect((await refusal())[0]).toContain('never this machine')
  await enable(
    { 'tasks.yaml': copy('../../key') + task('sync', { src: 'rsync://other/x', dst: 'x' }) },
    { version: '2.0' },
  )
  expect(await refusal()).toEqual([expect.stringContaining('leads outside'), expect.stringContaining('neither')])
})

test('a master that turns out to be this machine gets nothing', async () => {
  const { call, clusterId, enable, setPlatform } = await site('c1 ansible_connection=local')
  const folder = scratchFolder()
  const [{ id: masterHostId }] = await call('hosts.list', { clusterId })
  await setPlatform({ masterHostId, folder })
  await enable({ 'tasks.yaml': shell(`touch ${folder}/ran`, { role: 'master' }) })
  const run = await call('runs.wait', await call('runs.launch', { request: { kind: 'plugins', clusterId } }))
  expect(run.reason).toContain('The master is the machine that Windlass runs on')
  expect(readdirSync(folder)).toEqual([])
})

test('settings obey their patterns and restrictions, hide secrets, and keep a history', async () => {
  const { call, clusterId, enable, refusal } = await site()
  const attributes = `attributes:
  token: {type: password, label: Token, weight: 3, value: '', regex: {source: '^.+$', error: Enter a token}}
  tls: {type: checkbox, label: TLS, weight: 1, value: false}
  port:
    {type: text, label: Port, weight: 2, value: '', regex: {source: '^\\d+$', error: Enter a number},
     restrictions: [{settings:sample.tls.value == false: Switch on TLS first}]}`
  const bundleId = await enable({ 'environment_config.yaml': attributes, 'tasks.yaml': shell('true') })
  const address = { objectId: clusterId, plugin: 'sample' }
  const set = (values) =>
    call('config.set', { ...address, changes: Object.entries(values).map(([key, value]) => ({ key, value })) })
  expect(await refusal()).toEqual(['The setting token of sample is not valid: Enter a token'])
  await expect(set({ port: '1' })).rejects.toMatchObject({ problems: [{ message: 'Switch on TLS first' }] })
  await expect(set({ tls: true, port: 'x' })).rejects.toMatchObject({ problems: [{ message: 'Enter a number' }] })
  expect(await set({ tls: true, port: '443', token: 'hunter22' })).toEqual({ revision: 2, changed: true })

  await call('plugins.disable', { clusterId, bundleId })
  await call('plugins.enable', { clusterId, bundleId })
  const { values } = await call('config.get', address)
  expect(Object.entries(values.values)).toEqual([
    ['tls', true],
    ['port', '443'],
    ['token', { __secret: 'stored' }],
  ])
  expect(await call('config.save', { ...address, values, basedOn: 2 })).toEqual({ revision: 2, changed: false })
  await call('config.restore', { ...address, revision: 1 })
  expect(await call('config.diff', { ...address, from: 1, to: 3 })).toEqual([])
})

test('tasks surround an action, on the hosts of its components', async () => {
  const { call, enable } = await site()
  const sandbox = scratchFolder()
  const note = (word) => `echo ${word} >> ${sandbox}/order`
  const bundle = scratchFolder({
    'config.yaml': `
- {type: cluster, name: shop, version: 1, actions: {install: {type: job, script_type: ansible, script: go.yml,
   states: {available: any, on_success: installed}}}}
- {type: service, name: web, version: 1, components: {server: {}}}`,
    'go.yml': `- {hosts: web, gather_facts: false, tasks: [raw: ${note('install')}]}`,
  })
  const { id } = await call('clusters.create', {
    name: 'shop',
    bundleId: (await call('bundles.load', { path: bundle })).id,
  })
  await call('services.add', { clusterId: id, names: ['web'] })
  const { createdIds } = await call('hosts.add', { clusterId: id, text: 'w1 w2' })
  await call('connections.set', { hostIds: createdIds, changes: { local: true } })
  const [{ id: componentId }] = (await call('mapping.get', { clusterId: id })).components
  await call('mapping.save', { clusterId: id, delta: { add: [{ componentId, hostId: createdIds[0] }], remove: [] } })
  await call('plugins.setPlatform', { clusterId: id, changes: { folder: `${sandbox}/{host}` } })
  const after = shell(`${note('post')}; exit 1`, { stage: 'post_deployment', role: ['web.server'] })
  await enable({ 'tasks.yaml': after + shell(note('pre'), { role: ['server'] }) }, {}, id)

  const request = { kind: 'action', objectId: id, action: 'install', withPlugins: true }
  const run = await call('runs.wait', await call('runs.launch', { request }))
  expect(readFileSync(join(sandbox, 'order'), 'utf8')).toBe('pre\ninstall\npost\n')
  expect(run).toMatchObject({ status: 'failed', notes: ["Failed to execute hook 'sample-1.0.0'."] })
  expect(await call('objects.get', { objectId: id })).toMatchObject({ state: 'created' })
}, 120_000)
