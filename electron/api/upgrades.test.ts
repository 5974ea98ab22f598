import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../platform/testing/files.ts'
import { scratchConsole } from './testing/scratch-console.ts'

const internal = (script) => `{name: ${script}, script: ${script}, script_type: internal}`
const ACTIONS = `
  actions:
    revert: {type: task, masking: , scripts: [${internal('bundle_revert')}, ${internal('bundle_revert')}]}
    clean: {type: task, masking: , scripts: [${internal('before_upgrade_clean')}]}`
const OLD = `
- type: cluster
  name: app
  version: 1
  config_group_customization: true
  config:
    - {name: port, type: integer, default: 80}
    - {name: title, type: string, default: a}
    - {name: gone, type: string, required: false}
    - {name: token, type: password, required: false}${ACTIONS}
- {type: service, name: db, version: 1, components: {main: , spare: }}
- {type: service, name: old, version: 1, config_group_customization: true, config: [{name: size, type: integer, default: 1}], components: {part: }}
`
const RANGE = 'versions: {min: 1, max_strict: 2}'
const NEW = `
- type: cluster
  name: app
  version: 2
  config_group_customization: true
  upgrade:
    - {name: plain, ${RANGE}, states: {available: any, on_success: upgraded}}
    - {name: later, ${RANGE}, states: {available: [installed]}}
    - {name: paid, ${RANGE}, from_edition: enterprise, states: {available: any}}
    - {name: ancient, versions: {min: 0, max_strict: 1}, states: {available: any}}
    - name: templated
      ${RANGE}
      states: {available: any}
      config: [{name: word, type: string, default: hi}]
      scripts_template: {file: {path: up.j2}, engine: {type: jinja2}}
  config:
    - {name: port, type: integer, default: 443}
    - {name: title, type: string, default: b}
    - {name: token, type: string, required: false}
    - {name: fresh, type: string, default: new}${ACTIONS}
- {type: service, name: db, version: 2, components: {main: , cache: {constraint: [1]}}}
- {type: service, name: extra, version: 2}
`
const TEMPLATE = `- {name: s, display_name: "{{ task.config.word }} {{ cluster.before_upgrade.config.port }}", script: bundle_switch, script_type: internal}`

async function estate() {
  const { call } = scratchConsole()
  const source = scratchFolder({ 'config.yaml': OLD })
  const { id: oldId } = await call('bundles.load', { path: source })
  const { id: bundleId } = await call('bundles.load', {
    path: scratchFolder({ 'config.yaml': NEW, 'up.j2': TEMPLATE }),
  })
  const { id: objectId } = await call('clusters.create', { name: 'prod', bundleId: oldId })
  const clusterId = objectId
  await call('services.add', { clusterId, names: ['db', 'old'] })
  const { createdIds: hostIds } = await call('hosts.add', { clusterId, text: 'h1' })
  const { components } = await call('mapping.get', { clusterId })
  const add = components.map(({ id }) => ({ componentId: id, hostId: hostIds[0] }))
  await call('mapping.save', { clusterId, delta: { add, remove: [] } })
  const set = (id, values, groupId?) =>
    call('config.set', {
      objectId: id,
      groupId,
      changes: Object.entries(values).map(([key, value]) => ({ key, value })),
    })
  await set(objectId, { title: 'mine', gone: 'mine too', token: 'hush' })
  const serviceId = (await call('services.list', { clusterId }))[1].id
  const documents = [{ objectId }, { objectId: serviceId }]
  for (const [ownerId, values] of [
    [objectId, { token: 'hush too' }],
    [serviceId, { size: 7 }],
  ]) {
    const { id: groupId } = await call('hostGroups.create', { ownerId, type: 'config_host_group', name: 'g', hostIds })
    await set(ownerId, values, groupId)
    documents.push({ objectId: ownerId, groupId })
  }
  async function run(request) {
    const { runId } = await call('runs.launch', { request })
    expect((await call('runs.wait', { runId })).status).toBe('success')
  }
  const everything = async () => ({
    cluster: await call('objects.get', { objectId }),
    services: await call('services.list', { clusterId }),
    mapping: await call('mapping.get', { clusterId }),
    groups: await call('hostGroups.list', { ownerId: serviceId }),
    values: await Promise.all(documents.map(async (address) => (await call('config.get', address)).values)),
  })
  const address = { objectId, bundleId, index: 0 }
  return { call, source, oldId, objectId, address, documents, run, set, everything }
}

test('upgrades are offered by version and edition, and say why they are blocked', async () => {
  const { call, objectId, address } = await estate()
  const { upgrades } = await call('upgrades.list', { objectId })
  expect(upgrades.map(({ name, obstacles }) => [name, ...obstacles])).toEqual([
    ['plain'],
    ['later', expect.stringContaining('It needs installed')],
    ['templated'],
  ])
  const preview = (index) => call('runs.preview', { request: { kind: 'upgrade', ...address, index } })
  await expect(preview(1)).rejects.toThrow('cannot be upgraded')
  await expect(preview(2)).rejects.toThrow('not offered')
  expect((await preview(4)).plan.steps[0].title).toBe('hi 80')
  expect((await call('upgrades.list', { objectId })).restorePoint).toBeNull()
})

test('the preview names every loss and shows no secret; a revert undoes the upgrade', async () => {
  const { call, oldId, objectId, address, documents, run, set, everything } = await estate()
  const before = await everything()
  const { effects, issues } = await call('upgrades.preview', address)
  const where = ({ subject, path, part }) => `${subject}: ${path ?? part}`
  expect(effects.filter(({ lost }) => lost).map(where)).toEqual([
    'cluster prod: gone',
    'cluster prod: token',
    'service old: object',
    'component db.spare: mapping',
    'component old.part: mapping',
    'group g of cluster prod: token',
    'group g of service old: group',
    'group g of service old: size',
  ])
  expect(effects.find(({ path }) => path === 'port')).toMatchObject({ fate: 'new-default', before: '80', after: '443' })
  expect(issues).toHaveLength(1)
  expect(JSON.stringify(effects)).not.toContain('hush')
  expect(await everything()).toEqual(before)

  await run({ kind: 'upgrade', ...address })
  expect(await call('objects.get', { objectId })).toMatchObject({ state: 'upgraded', prototype: { version: '2' } })
  expect((await call('config.get', { objectId })).values.values).toEqual({
    port: 443,
    title: 'mine',
    token: null,
    fresh: 'new',
  })
  for (const document of [documents[0], documents[2]]) {
    await call('config.restore', { ...document, revision: 2 })
    expect(JSON.stringify(await call('config.get', document))).not.toContain('hush')
  }
  await expect(call('bundles.delete', { bundleId: oldId })).rejects.toThrow('needed to revert the upgrade of prod')

  await set(objectId, { title: 'later' })
  await call('services.add', { clusterId: objectId, names: ['extra'] })
  const { components, hosts } = await call('mapping.get', { clusterId: objectId })
  const add = [{ componentId: components.at(-1).id, hostId: hosts[0].id }]
  await call('mapping.save', { clusterId: objectId, delta: { add, remove: [] } })
  const request = { kind: 'action', objectId, action: 'revert' }
  const { plan } = await call('runs.preview', { request })
  expect(plan.warnings[0]).toMatch(/title of cluster prod.*service extra/)
  expect(plan.steps[1].details[0]).toContain('Nothing to do')
  await run(request)
  expect(await everything()).toEqual(before)
})

test('a provider is upgraded with its hosts, and cleaning frees the old bundle', async () => {
  const { call, run } = await estate()
  const load = async (version, more = '') => {
    const text = `
- type: provider
  name: ssh
  version: ${version}
  upgrade: [{name: up, ${RANGE}, states: {available: any}}]${more}
- {type: host, name: box, version: ${version}, config: [{name: port, type: integer, default: ${version}}]}`
    return (await call('bundles.load', { path: scratchFolder({ 'config.yaml': text }) })).id
  }
  const [oldId, bundleId] = [await load(1), await load(2, ACTIONS)]
  const { id: objectId } = await call('providers.create', { name: 'lab', bundleId: oldId })
  const { createdIds } = await call('hosts.add', { providerId: objectId, text: 'p[1:2]' })
  const port = async () => (await call('config.get', { objectId: createdIds[1] })).values.values.port
  const address = { objectId, bundleId, index: 0 }
  expect((await call('upgrades.preview', address)).effects[0]).toMatchObject({ subject: 'hosts p1, p2', after: '2' })
  await run({ kind: 'upgrade', ...address })
  expect(await port()).toBe(2)
  await run({ kind: 'action', objectId, action: 'revert' })
  expect(await port()).toBe(1)
  await run({ kind: 'upgrade', ...address })
  await run({ kind: 'action', objectId, action: 'clean' })
  await expect(call('bundles.delete', { bundleId: oldId })).resolves.toBeDefined()
})

test('a reload that makes a secret plain drops its value, and says so', async () => {
  const { call, source, oldId, everything } = await estate()
  writeFileSync(join(source, 'config.yaml'), OLD.replace('type: password', 'type: string'))
  const { notes } = await call('bundles.reload', { bundleId: oldId })
  expect(notes).toEqual([expect.stringContaining('token on cluster'), expect.stringContaining('token on the group g')])
  expect(JSON.stringify(await everything())).not.toContain('hush')
})
