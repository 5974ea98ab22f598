import { expect, test } from 'vitest'
import { describeProblem, toFailure } from '../../shared/problem.ts'
import { consoleOn } from '../adcm-plugins/testing/console.ts'
import { asRead, preparedJobs } from '../planning/actions/testing/prepared-jobs.ts'
import { scratchFolder } from '../platform/testing/files.ts'
import { scratchStore } from '../store/testing/scratch-store.ts'
import { bindProblemsAfter } from '../topology/imports/binds.ts'
import { changeState, getObject } from '../topology/objects.ts'
import { buildCluster } from '../topology/testing/clusters.ts'

const job = (more = '', script = 'play.yaml, script_type: ansible') =>
  `{type: job, masking: , script: ${script}, ${more}}`
const play = (task) => `[{hosts: localhost, gather_facts: false, tasks: [{${task}}]}]`

function refusal(promise) {
  return promise.then(
    () => 'It was not refused.',
    (error) => [toFailure(error).message, ...toFailure(error).problems.map(describeProblem)].join(' '),
  )
}

async function obstacles(call, objectId) {
  const actions = await call('actions.list', { objectId })
  return Object.fromEntries(actions.map((action) => [action.name, action.obstacles.map(({ reason }) => reason).join()]))
}

test('a provider needs its licence once, configures its hosts, and goes only after them', async () => {
  const { call } = await consoleOn(scratchStore())
  const load = (version) =>
    call('bundles.load', {
      path: scratchFolder({
        'EULA.txt': 'Be kind.',
        'config.yaml': `
- {type: provider, name: metal, version: ${version}, license: EULA.txt}
- {type: host, name: box, version: 1, config: [{name: ansible_user, type: string}], actions: {ping: ${job()}}}`,
      }),
    })
  const { id: bundleId } = await load(1)
  expect(await refusal(call('providers.create', { name: 'rack', bundleId }))).toContain('licence')
  const [{ sha256, text }] = await call('licences.list', { bundleId })
  expect(text).toBe('Be kind.')
  expect(await refusal(call('licences.accept', { bundleId, hashes: ['other'] }))).toContain('no such licence')
  await call('licences.accept', { bundleId, hashes: [sha256] })
  const { id: providerId } = await call('providers.create', { name: 'rack', bundleId: (await load(2)).id })
  expect(await refusal(call('providers.create', { name: 'rack', bundleId }))).toContain('already a provider')

  const { id: clusterId } = await call('clusters.create', { name: 'plain' })
  const { createdIds: hostIds } = await call('hosts.add', { text: 'm[1:2]', providerId, clusterId })
  expect(await call('objects.get', { objectId: hostIds[0] })).toMatchObject({ clusterId, provider: { name: 'rack' } })
  expect((await obstacles(call, hostIds[0])).ping).toContain('ansible_user')
  expect(await refusal(call('providers.delete', { providerId }))).toContain('m1, m2')
  await call('hosts.leave', { hostIds })
  await call('hosts.delete', { hostIds })
  await call('providers.delete', { providerId })
  expect(await call('providers.list', {})).toEqual([])
})

test('binds check versions and numbers, settle the issue, and keep their exporters', async () => {
  const store = scratchStore()
  const { call } = await consoleOn(store)
  const exporter = (name, version) =>
    buildCluster({
      store,
      name,
      services: ['zoo'],
      bundle: `
- {type: cluster, name: base, version: ${version}}
- type: service
  name: zoo
  version: ${version}
  export: port
  config: [{name: port, type: integer, default: ${version}000}, {name: key, type: password, default: private}]`,
    })
  const [one, two, three] = [await exporter('one', 1), await exporter('two', 2), await exporter('three', 3)]
  const { clusterId } = await buildCluster({
    store,
    bundle: `{type: cluster, name: app, version: 1, actions: {go: ${job()}},
      import: {zoo: {required: true, versions: {min: 1, max_strict: 3}}}}`,
  })
  const bind = (...sources) =>
    call('imports.bind', { importerId: clusterId, name: 'zoo', exporterIds: sources.map(({ idOf }) => idOf('zoo')) })
  expect((await obstacles(call, clusterId)).go).toContain('required import zoo')
  expect(await refusal(bind(three))).toContain('from 1 and below 3')
  expect(await refusal(bind(one, two))).toContain('takes one exporter')
  await bind(one)
  await bind(two)
  const [{ inventory, secrets }] = await preparedJobs(store, { objectId: clusterId, action: 'go' })
  expect(asRead(inventory).all.vars.cluster.imports).toEqual({ zoo: { port: 2000 } })
  expect(secrets).toEqual([])

  const after = ({ idOf }) => bindProblemsAfter(store, two.clusterId, [getObject(store, idOf('zoo')).prototype])
  expect([after(one).length, after(three).length, bindProblemsAfter(store, two.clusterId, []).length]).toEqual([
    0, 1, 1,
  ])
  expect(await refusal(call('clusters.delete', { clusterId: two.clusterId }))).toContain('prod imports from two/zoo')
  expect(await refusal(call('services.remove', { clusterId: two.clusterId, names: ['zoo'] }))).toContain('imports from')
  await call('clusters.delete', { clusterId })
  await call('clusters.delete', { clusterId: two.clusterId })
})

const serviced = {
  bundle: `
- type: cluster
  name: grid
  version: 1
  allow_maintenance_mode: true
  flag_autogeneration: {enable_outdated_config: true}
  actions: {deploy: ${job()}, check: ${job('allow_in_maintenance_mode: true')}}
- type: service
  name: db
  version: 1
  config: [{name: port, type: integer, default: 1}]
  components: {node: {actions: {tune: ${job()}}}, spare: {actions: {tune: ${job()}}}}
  actions:
    adcm_turn_on_maintenance_mode: ${job('', 'on.yaml, script_type: ansible')}
    adcm_turn_off_maintenance_mode: ${job('', 'pass.py, script_type: python')}
    adcm_delete_service: ${job('', 'delete.yaml, script_type: ansible')}`,
  files: {
    'on.yaml': play('adcm_change_maintenance_mode: {type: service, value: true}'),
    'delete.yaml': play('adcm_delete_service: {}'),
    'pass.py': '',
  },
  services: ['db'],
  hosts: 'n1 n2',
  mapping: { 'db.node': ['n1'], 'db.spare': ['n2'] },
}

test('a host in maintenance blocks what stands above it, and nothing beside it', async () => {
  const { store, clusterId, idOf } = await buildCluster(serviced)
  const { call } = await consoleOn(store)
  await call('maintenance.set', { objectIds: [idOf('n1')], mode: 'on' })
  expect(await obstacles(call, clusterId)).toEqual({ deploy: 'In maintenance mode: n1.', check: '' })
  expect(await obstacles(call, idOf('db.spare'))).toEqual({ tune: '' })
  expect(await refusal(preparedJobs(store, { objectId: idOf('db.node'), action: 'tune' }))).toContain('mode: n1')
  expect((await call('objects.get', { objectId: idOf('db.node') })).maintenance).toEqual({ own: 'off', shown: 'on' })
  expect(await refusal(call('maintenance.set', { objectIds: [clusterId], mode: 'on' }))).toContain('Not part of')
})

test('reserved actions take the place of plain changes', { timeout: 90_000 }, async () => {
  const { store, clusterId, idOf } = await buildCluster(serviced)
  const { call, act } = await consoleOn(store)
  const objectId = idOf('db')
  const mode = () => getObject(store, objectId).maintenance
  expect(await refusal(call('maintenance.set', { objectIds: [objectId], mode: 'on' }))).toContain('with an action')
  const { name } = await call('actions.reserved', { objectId, purpose: 'maintenance-on' })
  expect([(await act(objectId, name)).status, mode()]).toEqual(['success', 'on'])
  expect(await refusal(act(objectId, name))).toContain('already on')
  expect([(await act(objectId, 'adcm_turn_off_maintenance_mode')).status, mode()]).toEqual(['success', 'on'])

  expect(await refusal(call('services.remove', { clusterId, names: ['db'] }))).toContain('with an action')
  await act(objectId, (await call('actions.reserved', { objectId, purpose: 'delete' })).name)
  expect(await call('services.list', { clusterId })).toEqual([])
})

test('a change to the configuration is flagged once the object is past created', async () => {
  const { store, clusterId, idOf } = await buildCluster(serviced)
  const { call } = await consoleOn(store)
  const objectId = idOf('db')
  async function flagsAfter(port) {
    const { revision: basedOn } = await call('config.get', { objectId })
    await call('config.save', { objectId, basedOn, values: { values: { port }, active: {} } })
    return (await call('objects.get', { objectId: clusterId })).concerns.map(({ name }) => name)
  }
  expect(await flagsAfter(2)).toEqual([])
  changeState(store, objectId, { state: 'installed' })
  expect(await flagsAfter(3)).toEqual(['adcm_outdated_config'])
  await call('flags.lower', { objectId })
  expect(await flagsAfter(3)).toEqual([])
})

test('an action that needs a wizard or a Python template is unavailable, by name', async () => {
  const python = '{file: {path: form.py, entrypoint: build}, engine: {type: python}}'
  const { store, clusterId } = await buildCluster({
    bundle: `{type: cluster, name: new, version: 1, actions: {plain: ${job()}, coded: ${job(`config_template: ${python}`)},
      guided: ${job('wizard_template: {file: {path: stages.j2}, engine: {type: jinja2}}')}}}`,
    files: { 'form.py': '', 'stages.j2': '[]' },
  })
  expect(await obstacles((await consoleOn(store)).call, clusterId)).toEqual({
    plain: '',
    coded: expect.stringContaining('a Python-engine template'),
    guided: expect.stringContaining('a wizard'),
  })
})
