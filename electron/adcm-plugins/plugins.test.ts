import { existsSync } from 'node:fs'
import { connect } from 'node:net'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { sshStore } from '../ansible/testing/play.ts'
import { holdForRun } from '../topology/concerns/raise.ts'
import { revisionMark } from '../topology/config/applied.ts'
import { updateCluster } from '../topology/clusters.ts'
import { getObject } from '../topology/objects.ts'
import { addProviderHosts } from '../topology/provider-hosts.ts'
import { buildCluster, refusalOf } from '../topology/testing/clusters.ts'
import { callPlugin } from './index.ts'
import { withAdcmPlugins } from './session.ts'
import { buildProvider } from './testing/console.ts'

const bundle = `
- type: cluster
  name: app
  version: 1
  config: [{name: size, type: integer, default: 1}, {name: share, type: float, default: 1}, {name: tags, type: map, default: {a: x, b: y}}]
- {type: service, name: db, version: 1, components: {server: {constraint: [1]}}}`

async function estate() {
  const built = await buildCluster({
    store: sshStore(),
    bundle,
    services: ['db'],
    hosts: 'h1 h2',
    mapping: { 'db.server': ['h1'] },
  })
  const { store } = built
  const jobOf = (ownerId, mappingRules = []) => ({
    store,
    runId: 1,
    jobId: 1,
    action: { displayName: 'Test', mappingRules },
    owner: getObject(store, ownerId),
    targetHostId: null,
    startMark: revisionMark(store),
    ownerDeleted() {},
  })
  const from = (ownerId, rules) => {
    const call = { ...jobOf(ownerId, rules), host: null, mask: String, addSecrets() {} }
    return (plugin, args) => callPlugin(call, { plugin: `adcm_${plugin}`, args, check: false })
  }
  return { ...built, jobOf, from, invoke: from(built.clusterId) }
}

const server = (action, host) => ({ action, service: 'db', component: 'server', host })

test('calls that ADCM refuses are refused', async () => {
  const { invoke, from, clusterId } = await estate()
  for (const [plugin, args, reason] of [
    ['state', { type: 'cluster', state: 'x', colour: 'red' }, 'colour'],
    ['state', { type: 'cluster' }, 'state: It is required.'],
    ['state', { type: 'cluster', service_name: 'db', state: 'x' }, 'not allowed for the type cluster'],
    ['state', { type: 'provider', state: 'x' }, 'cannot reach a provider'],
    ['multi_state_unset', { type: 'cluster', state: 'x', missing_ok: 'no' }, 'has no multi-state'],
    ['config', { type: 'cluster', key: 'size' }, 'one of "value" and "active"'],
    ['config', { type: 'cluster', key: 'size', active: true }, 'not an activatable group'],
    ['config', { type: 'cluster', key: 'size', value: 'many' }, 'must be an integer'],
    ['config', { type: 'cluster', key: 'nope', value: 1 }, 'no such parameter'],
    ['hc', { operations: [server('add', 'h1')] }, 'already on the host h1'],
    ['hc', { operations: [server('add', 'h2')] }, 'was not saved'],
    ['add_host', { fqdn: 'new' }, 'only in an action of a provider'],
    ['add_host_to_cluster', { fqdn: 'h1' }, 'already in the cluster'],
    ['remove_host_from_cluster', { fqdn: 'h1' }, 'still mapped'],
    ['delete_service', {}, 'which service'],
    ['change_maintenance_mode', { type: 'host', value: true }, 'does not run on a host'],
    ['change_flag', { operation: 'up' }, '"up" needs it'],
    ['check', { title: 't', result: true, fail_msg: 'no' }, 'Give "msg"'],
    ['custom_log', { name: 'n', format: 'txt', content: 'c', path: '/p' }, 'one of "content" and "path"'],
  ])
    expect(refusalOf(() => invoke(plugin, args))).toContain(reason)
  expect(refusalOf(() => from(clusterId, [server('add')])('hc', { operations: [] }))).toContain('hc_acl')
})

test('a job reaches no host of another provider or cluster', async () => {
  const { store, invoke, from, idOf } = await estate()
  const providerId = await buildProvider(store, {
    'config.yaml': '[{type: provider, name: p, version: 1}, {type: host, name: vm, version: 1}]',
  })
  const [first, second] = addProviderHosts(store, providerId, ['vm1', 'vm2'])
  const onHost = (host_id) => ({ type: 'host', host_id, state: 'x' })
  expect(refusalOf(() => from(first)('state', onHost(second)))).toContain('cannot reach')
  expect(refusalOf(() => from(providerId)('state', onHost(idOf('h1'))))).toContain('cannot reach')
  expect(refusalOf(() => invoke('state lookup', onHost(first)))).toContain('not in the cluster')
  expect(refusalOf(() => from(providerId)('add_host', { fqdn: 'vm1' }))).toContain('exist already')
})

test('"changed" follows what differs', async () => {
  const { invoke } = await estate()
  const set = (key, value) => invoke('config', { type: 'cluster', key, value }).changed
  expect([set('size', '1'), set('share', '1.0'), set('tags', { b: 'y', a: 'x' }), set('size/', 2)]).toEqual([
    false,
    false,
    false,
    true,
  ])
  const flag = (operation, more) => invoke('change_flag', { operation, ...more }).changed
  expect([flag('up', { name: 'A' }), flag('up', { name: 'a' }), flag('down'), flag('down')]).toEqual([
    true,
    false,
    true,
    false,
  ])
  const mark = () =>
    invoke('manage_revision', { operation: 'set_primary_revision', objects: [{ type: 'cluster' }] }).changed
  expect([mark(), mark()]).toEqual([true, false])
})

test("a run's lock lets its own plugins through, and outlasts the object that it was on", async () => {
  const { store, clusterId, from, idOf } = await estate()
  const invoke = from(idOf('db'))
  holdForRun(store, idOf('db'), { runId: 1, action: 'go', title: 'Go', blocking: true })
  invoke('hc', { operations: [server('add', 'h2'), server('remove', 'h1')] })
  invoke('remove_host_from_cluster', { fqdn: 'h1' })
  invoke('delete_service', {})
  expect(refusalOf(() => updateCluster(store, clusterId, { name: 'other' }))).toContain('"Go" is running')
})

test("a job's socket takes only its token and only plugins, and ends with the job", async () => {
  const { jobOf, clusterId } = await estate()
  const path = await withAdcmPlugins(jobOf(clusterId), { hosts: [], secrets: [] }, async ({ sockets, env }) => {
    async function ask(changes) {
      const request = {
        token: env.WINDLASS_JOB_TOKEN,
        plugin: 'adcm_state',
        host: null,
        check: false,
        args: { type: 'cluster', state: 'x' },
        ...changes,
      }
      const socket = connect(sockets.WINDLASS_JOB_SOCKET)
      socket.write(`${JSON.stringify(request)}\n`)
      return JSON.parse(await text(socket))
    }
    const ofSize = (megabytes) => ({
      args: { type: 'cluster', state: 'x', extra: 'a line of log.\n'.repeat(megabytes * 2 ** 16) },
    })
    expect(await ask({})).toEqual({ result: { changed: true, state: 'x' } })
    expect(await ask({ token: 'another' })).toEqual({ error: 'The token does not belong to this job.' })
    expect(await ask({ plugin: 'clusters.list' })).toEqual({ error: 'There is no plugin named clusters.list.' })
    expect((await ask(ofSize(15))).error).toContain('extra')
    expect((await ask(ofSize(17))).error).toContain('16 MB')
    return sockets.WINDLASS_JOB_SOCKET
  })
  expect(existsSync(path)).toBe(false)
})
