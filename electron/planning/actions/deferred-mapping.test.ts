import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchConsole } from '../../api/testing/scratch-console.ts'
import { scratchFolder } from '../../platform/testing/files.ts'
import { buildCluster } from '../../topology/testing/clusters.ts'
import { preparedJobs } from './testing/prepared-jobs.ts'

const RULE = '{service: mon, component: agent, action: add}'
const python = (name) => `{name: ${name}, script: ${name}.py, script_type: python}`
const internal = (name, params) => `{name: ${name}, script: ${name}, script_type: internal, params: {${params}}}`
const attach = (name) =>
  internal(
    'host_manage',
    `operation: add_duplicates, source: [{type: cluster, cluster_name: "${name}"}], mapping_rules: [${RULE}]`,
  )
const commit = internal('hc_apply', `rules: [${RULE}]`)
const playbook = '{name: play, script: play.yaml, script_type: ansible}'
const task = (scripts, more = '') => `{type: task, masking: , scripts: [${scripts.join(', ')}], ${more}}`
const template = (path) =>
  `{type: task, masking: , config: [{name: from, type: string}], scripts_template: {file: {path: ${path}}, engine: {type: jinja2}}}`

const BUNDLE = `
- type: cluster
  name: app
  version: 1
  config: [{name: token, type: password, required: false}]
  actions:
    register: ${template('register.j2')}
    mistyped: ${template('mistyped.j2')}
    remember: ${template('remember.j2').replace('type: string', 'type: password')}
    forget: ${task([attach('prod')])}
    break: ${task([attach('prod'), python('fail'), commit])}
    break_late: ${task([attach('prod'), commit, python('fail')])}
    slow: ${task([attach('prod'), python('wait'), commit])}
    quick: ${task([attach('prod'), commit])}
    expand: ${task([python('pass')], `hc_acl: [${RULE}]`)}
    expand_badly: ${task([python('fail')], `hc_acl: [${RULE}]`)}
    move: ${task([playbook], `hc_acl: [${RULE}, ${RULE.replace('add', 'remove')}]`)}
- type: service
  name: mon
  version: 1
  components: {agent: {constraint: [0, 4]}, relay: }`

const filesFor = (gate) => ({
  'register.j2': `[${attach('{{ task.config.from }}')}, ${playbook}, ${commit}]`,
  'mistyped.j2': `[${attach('{{ task.config.form }}')}]`,
  'remember.j2': `[${internal('config_apply', 'changes: [{object: {type: cluster}, parameters: [{key: token, value: {{ task.config.from }} }]}]')}]`,
  'play.yaml': '[]',
  'pass.py': '',
  'fail.py': 'raise SystemExit(1)',
  'wait.py': `import os, time\nwhile not os.path.exists(${JSON.stringify(gate)}): time.sleep(0.02)`,
})

async function estate() {
  const { call } = scratchConsole()
  const gate = join(scratchFolder(), 'gate')
  const bundle = await call('bundles.load', { path: scratchFolder({ 'config.yaml': BUNDLE, ...filesFor(gate) }) })
  const { id: clusterId } = await call('clusters.create', { name: 'umbrella', bundleId: bundle.id })
  await call('services.add', { clusterId, names: ['mon'] })
  const { createdIds } = await call('hosts.add', { clusterId, text: 'u[1:5]' })
  await call('hosts.add', { clusterId: (await call('clusters.create', { name: 'prod' })).id, text: 'p1 p2' })
  const [agent, relay] = (await call('mapping.get', { clusterId })).components
  const request = (action, more = {}) => ({ request: { kind: 'action', objectId: clusterId, action, ...more } })
  return {
    call,
    request,
    agent,
    relay,
    openGate: () => writeFileSync(gate, ''),
    run: async (action, more) => call('runs.wait', await call('runs.launch', request(action, more))),
    adding: ({ id }, count) => ({
      mapping: { add: createdIds.slice(0, count).map((hostId) => ({ componentId: id, hostId })), remove: [] },
    }),
    counts: async () => {
      const { hosts, components } = await call('mapping.get', { clusterId })
      return { hosts: hosts.length, agents: components[0].hostIds.length }
    },
  }
}
const from = (name) => ({ form: { values: { from: name }, active: {} } })

test('the preview says what each script will do, changes nothing, and comes out equal again', async () => {
  const { call, request, counts } = await estate()
  const preview = await call('runs.preview', request('register', from('prod')))
  expect(preview.plan.steps).toMatchObject([
    { details: ['2 duplicates to create; 2 hosts to mark for mon.agent.add.'] },
    { hosts: ['u1', 'u2', 'u3', 'u4', 'u5', 'p1', 'p2'], details: ['play.yaml', 'mon.agent.add: p1, p2'] },
    { details: ['2 placements to add to the mapping.'] },
  ])
  expect(await counts()).toEqual({ hosts: 5, agents: 0 })
  expect(await call('runs.preview', request('register', from('prod')))).toEqual(preview)
})

test('a shape error leaves no run, while a topology error warns and then fails its job', async () => {
  const { call, request, run } = await estate()
  await expect(run('mistyped', from('prod'))).rejects.toMatchObject({ problems: [{ message: 'The name is empty.' }] })
  const { plan } = await call('runs.preview', request('register', from('{{ nowhere }}')))
  expect(plan.warnings).toEqual(['host_manage is expected to fail: There is no cluster named {{ nowhere }}.'])
  expect(await run('register', from('nowhere'))).toMatchObject({
    id: 1,
    status: 'failed',
    reason: expect.stringContaining('no cluster named'),
  })
})

test('a secret of the launch form passes through a template into the configuration, and not into the plan', async () => {
  const { call, request, run } = await estate()
  const details = async (secret) =>
    (await call('runs.preview', request('remember', from(secret)))).plan.steps[0].details
  expect(await run('remember', from('hunter2'))).toMatchObject({ status: 'success' })
  expect(await details('hunter2')).toEqual(['Nothing to do: the configuration was updated earlier.'])
  expect(await details('other')).toEqual(['token to set on umbrella.'])
})

test('without hc_acl only hc_apply commits, and a later failure does not undo it', async () => {
  const { run, counts } = await estate()
  expect(await run('break')).toMatchObject({
    status: 'failed',
    notes: [expect.stringContaining('dropped 2 mapping changes')],
  })
  expect(await run('forget')).toMatchObject({
    status: 'success',
    notes: [expect.stringContaining('no hc_apply committed')],
  })
  expect(await counts()).toEqual({ hosts: 7, agents: 0 })
  expect(await run('break_late')).toMatchObject({ status: 'failed', notes: [] })
  expect(await counts()).toEqual({ hosts: 7, agents: 2 })
})

test('a run that overlaps another sees nothing of its delta, and together they map each host once', async () => {
  const { call, request, run, counts, openGate } = await estate()
  const slow = await call('runs.launch', request('slow', { blocking: false }))
  await expect.poll(counts, { timeout: 20_000 }).toEqual({ hosts: 7, agents: 0 })
  const { plan } = await call('runs.preview', request('quick', { blocking: false }))
  expect(plan.steps[0].details).toEqual(['2 hosts to mark for mon.agent.add.'])
  expect(await run('quick', { blocking: false })).toMatchObject({ status: 'success' })
  openGate()
  expect(await call('runs.wait', slow)).toMatchObject({ status: 'success', notes: [] })
  expect(await counts()).toEqual({ hosts: 7, agents: 2 })
})

test("an hc_acl launch is held to the action's and the bundle's rules, and commits only on success", async () => {
  const { run, adding, agent, relay, counts } = await estate()
  const refusal = (text) => ({ problems: [{ message: expect.stringContaining(text) }] })
  await expect(run('expand', adding(relay, 1))).rejects.toMatchObject(refusal('may not add mon.relay to u1'))
  await expect(run('expand', adding(agent, 5))).rejects.toMatchObject(refusal('at most 4 hosts'))
  await expect(run('quick', adding(agent, 1))).rejects.toThrow('has no hc_acl')
  await run('expand_badly', adding(agent, 2))
  expect(await counts()).toMatchObject({ agents: 0 })
  await run('expand', adding(agent, 2))
  expect(await counts()).toMatchObject({ agents: 2 })
})

test('a playbook sees the mapping as it will be, and the delta as groups', async () => {
  const { store, clusterId, placements } = await buildCluster({
    bundle: BUNDLE,
    files: filesFor(''),
    services: ['mon'],
    hosts: 'u[1:3]',
    mapping: { 'mon.agent': ['u1', 'u2'] },
  })
  const mapping = { add: placements({ 'mon.agent': ['u2', 'u3'] }), remove: placements({ 'mon.agent': ['u1'] }) }
  const [{ inventory }] = await preparedJobs(store, { objectId: clusterId, action: 'move', mapping })
  const members = (group) => Object.keys(inventory.all.children[group].hosts)
  expect(['mon.agent', 'mon.agent.add', 'mon.agent.remove'].map(members)).toEqual([['u2', 'u3'], ['u3'], ['u1']])
})
