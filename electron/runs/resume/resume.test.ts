import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { scratchConsole } from '../../api/testing/scratch-console.ts'
import { task } from '../../bundles/fuel/testing/plugin-files.ts'
import { pluginFolder } from '../../bundles/fuel/testing/plugins.ts'
import { collectionFiles } from '../../bundles/tdp/testing/collections.ts'
import { project } from '../../planning/templates/testing/project.ts'
import { scratchFolder } from '../../platform/testing/files.ts'

vi.setConfig({ testTimeout: 120_000 })

const finish = async (call, request) => call('runs.wait', await call('runs.launch', { request }))
const resume = ({ id }, more = {}) => ({ kind: 'resume' as const, runId: id, ...more })
const preview = async (call, request) => (await call('runs.preview', { request })).plan
const work = ({ steps }) =>
  steps.filter(({ type }) => type !== 'noop').map(({ title, hosts }) => `${title} ${hosts}`.trim())

const RULE = '{service: mon, component: agent, action: add}'
const script = (name, type, params = '') =>
  `{name: ${name}, script: ${name}${{ python: '.py', ansible: '.yaml', internal: '' }[type]}, script_type: ${type}, params: {${params}}}`
const [note, flaky] = [script('note', 'python'), script('flaky', 'python')]
const attach = script(
  'host_manage',
  'internal',
  `operation: add_duplicates, source: [{type: cluster, cluster_name: prod}], mapping_rules: [${RULE}]`,
)
const bundleOf = (version, more) => `
- {type: service, name: mon, version: 1, components: {agent: }}
- {type: cluster, name: app, version: ${version}, ${more}}`
const action = (scripts, more = '') =>
  `{type: task, masking: {state: {available: [created]}}, on_fail: {state: broken, multi_state: {set: [dirty]}}, scripts: [${scripts}], ${more}}`
const actions = (install) => `actions: {
  install: ${action(install, 'on_success: {state: installed}')},
  grow: ${action([attach, flaky, script('play', 'ansible'), script('hc_apply', 'internal', `rules: [${RULE}]`)])},
  reset: {type: task, masking: , on_success: {state: created}, scripts: [${note}]}}`

async function estate() {
  const { call } = scratchConsole()
  const notes = join(scratchFolder({ notes: '' }), 'notes')
  const files = {
    'note.py': `open(${JSON.stringify(notes)}, 'a').write('x')`,
    'flaky.py': 'raise SystemExit(1)',
    'play.yaml': '[]',
  }
  const path = scratchFolder({ 'config.yaml': bundleOf(1, actions([note, flaky, note])), ...files })
  const { id: bundleId } = await call('bundles.load', { path })
  const { id: clusterId } = await call('clusters.create', { name: 'umbrella', bundleId })
  return {
    call,
    clusterId,
    request: (name) => ({ kind: 'action', objectId: clusterId, action: name }),
    notes: () => readFileSync(notes, 'utf8'),
    object: () => call('objects.get', { objectId: clusterId }),
    mend: async (more = {}) => {
      for (const [name, text] of Object.entries({ 'flaky.py': '', ...more })) writeFileSync(join(path, name), text)
      await call('bundles.reload', { bundleId })
    },
  }
}

test('an action is resumed from its failed state on the reloaded bundle, once', async () => {
  const { call, request, notes, mend, object } = await estate()
  const first = await finish(call, request('install'))
  const second = await finish(call, resume(first))
  expect(second).toMatchObject({ status: 'failed', kind: 'action', resumeOf: first.id })
  await expect(preview(call, resume(first))).rejects.toThrow(`already been resumed, as run ${second.id}`)

  await mend({ 'config.yaml': bundleOf(1, actions([script('extra', 'python'), note, flaky, note])), 'extra.py': '' })
  const plan = await preview(call, resume(second))
  expect(plan.resumes.differences).toEqual(['“extra” is new.'])
  expect(plan.steps[1].settled).toEqual({ runId: first.id, stepId: '1-note', status: 'success' })
  const third = await finish(call, resume(second))
  expect([third.status, notes()]).toEqual(['success', 'xx'])
  expect(await object()).toMatchObject({ state: 'installed', multiState: [] })
  await expect(preview(call, resume(third))).rejects.toThrow('nothing to resume')
})

test('an action is not resumed once its object has moved on', async () => {
  const { call, request } = await estate()
  const failed = await finish(call, request('install'))
  await finish(call, request('reset'))
  await expect(preview(call, resume(failed))).rejects.toThrow('has since moved on')
})

test('a skip is recorded, and the mapping delta of a kept script is committed', async () => {
  const { call, clusterId, request } = await estate()
  await call('services.add', { clusterId, names: ['mon'] })
  await call('hosts.add', { clusterId: (await call('clusters.create', { name: 'prod' })).id, text: 'p1 p2' })
  const playOf = ({ steps }) => steps.find(({ title }) => title === 'play')
  const failed = await finish(call, request('grow'))
  const original = playOf(await call('runs.plan', { runId: failed.id }))
  expect(playOf(await preview(call, resume(failed))).details).toEqual(original.details)
  expect(original.details.join()).toContain('mon.agent.add: ')

  const skipping = (...steps) => resume(failed, { skip: steps.map((step) => ({ step, reason: 'Done by hand' })) })
  await expect(preview(call, skipping('host_manage'))).rejects.toThrow('no unfinished step named host_manage')
  const resumed = await finish(call, skipping('flaky', '3-play'))
  expect(resumed.status).toBe('success')
  expect((await call('mapping.get', { clusterId })).components[0].hostIds).toHaveLength(2)
  expect(await call('runs.steps', { runId: resumed.id })).toContainEqual(
    expect.objectContaining({
      stepId: '2-flaky',
      status: 'skipped',
      reason: expect.stringMatching(/^Skipped by .+: Done by hand$/),
    }),
  )
  expect(JSON.stringify(await call('audit.list', {}))).toContain('step “flaky”: Done by hand')
})

test('an upgrade is resumed after its switch', async () => {
  const { call, clusterId, object } = await estate()
  const upgrade = `upgrade: [{name: up, versions: {min: 1, max_strict: 2}, states: {available: [created], on_success: upgraded, on_fail: broken},
    scripts: [{name: switch, script: bundle_switch, script_type: internal}, ${script('flaky', 'ansible')}]}]`
  const path = scratchFolder({ 'config.yaml': bundleOf(2, upgrade), 'flaky.yaml': '[]' })
  const { id: bundleId } = await call('bundles.load', { path })
  const failed = await finish(call, { kind: 'upgrade', objectId: clusterId, bundleId, index: 0 })
  writeFileSync(join(path, 'flaky.yaml'), '[{hosts: localhost, gather_facts: false}]')
  await call('bundles.reload', { bundleId })
  expect(work(await preview(call, resume(failed)))).toEqual(['flaky'])
  expect([(await finish(call, resume(failed))).status, (await object()).state]).toEqual(['success', 'upgraded'])
})

test('a workflow resumes the run of its failed node', async () => {
  const { call, request, notes, mend } = await estate()
  const nodes = ['reset', 'install'].map((id) => ({ id, name: id, needs: 'all', target: { request: request(id) } }))
  const edges = [{ from: 'reset', to: 'install', when: 'success' }]
  const { id: workflowId } = await call('workflows.save', { name: 'Nightly', nodes, edges })
  const failed = await finish(call, { kind: 'workflow', workflowId })
  await mend()
  expect([(await finish(call, resume(failed))).status, notes()]).toEqual(['success', 'xxx'])
})

const LOCAL = '[east]\ne1\ne2\n[west]\nw1\n[east:vars]\nzone=local\n[all:vars]\nansible_connection=local\n'

test('a template keeps its good bucket, retries its failed hosts and asks for the vault password again', async () => {
  const folder = scratchFolder({ e2: '' })
  const site = `- {hosts: all, gather_facts: false, tasks: [{raw: "echo {{ inventory_hostname }} >> ${folder}/seen; test ! -e ${folder}/{{ inventory_hostname }}"}]}`
  const { call, request, clusterId } = await project({}, { hosts: LOCAL, 'site.yml': site })
  await call('vaults.set', { clusterId, id: 'prod', password: null })
  const vaultPasswords = { prod: 'vault-opener' }
  const failed = await finish(call, request({ vaultPasswords }))
  await expect(preview(call, resume(failed))).rejects.toThrow('vault password is missing')
  expect((await preview(call, resume(failed, { vaultPasswords }))).steps.flatMap(({ hosts }) => hosts)).toEqual([
    'e1',
    'e2',
  ])
  rmSync(join(folder, 'e2'))
  expect((await finish(call, resume(failed, { vaultPasswords, failedHosts: true }))).status).toBe('success')
  expect(readFileSync(join(folder, 'seen'), 'utf8').trim().split('\n').sort()).toEqual(['e1', 'e2', 'e2', 'w1'])
})

test.each([
  ['a later batch never starts', '{hosts: all, serial: 1, TASKS}', ['e2', 'w1']],
  ['the failure is fatal to all', '{hosts: all, any_errors_fatal: true, TASKS}', ['e1', 'e2', 'w1']],
  ['a later play never starts', '{hosts: w1, TASKS}, {hosts: e2, TASKS}, {hosts: all, TASKS}', ['e1', 'e2', 'w1']],
])('hosts that Ansible gave up are retried when %s', async (_, plays, expected) => {
  const site = `[${plays.replaceAll('TASKS', `gather_facts: false, tasks: [{fail: , when: "inventory_hostname == 'e2'"}]`)}]`
  const { call, request } = await project({ instanceGroupRoutingVar: '' }, { hosts: LOCAL, 'site.yml': site })
  const failed = await finish(call, request())
  expect((await preview(call, resume(failed, { failedHosts: true }))).steps[0].hosts.toSorted()).toEqual(expected)
})

test('TDP operations and the plugin tasks around them are resumed together', async () => {
  const { call } = scratchConsole()
  const site = scratchFolder({ hosts: '[db]\ndb1\ndb2\n[all:vars]\nansible_connection=local', db2: '' })
  const outline = {
    db_install: { after: [], hosts: 'db', tasks: [{ raw: `test ! -e ${site}/{{ inventory_hostname }}` }] },
    db_start: { after: ['db_install'], hosts: 'db', tasks: [{ raw: 'true' }] },
  }
  const collection = scratchFolder({
    ...collectionFiles(outline),
    'galaxy.yml': 'namespace: our\nname: own\nversion: 1.0.0',
  })
  const bundleIds = [(await call('bundles.load', { path: collection })).id]
  const { id: clusterId } = await call('tdp.create', { name: 'site', bundleIds, sources: [join(site, 'hosts')] })
  const plugin = pluginFolder({ 'tasks.yaml': task('shell', { cmd: 'tidy' }, { stage: 'post_deployment' }) })
  await call('plugins.enable', { clusterId, bundleId: (await call('bundles.load', { path: plugin })).id })
  await call('plugins.setPlatform', { clusterId, changes: { folder: join(site, 'fuel') } })
  const failed = await finish(call, { kind: 'operations', clusterId, selection: { type: 'dag' }, withPlugins: true })
  expect(work(await preview(call, resume(failed, { failedHosts: true })))).toEqual([
    'Deliver sample db1,db2',
    'db_install db2',
    'db_start db1,db2',
    'tidy db1,db2',
  ])
})
