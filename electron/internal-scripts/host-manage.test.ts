import { expect, test } from 'vitest'
import { deleteCluster } from '../topology/clusters.ts'
import { updateHost } from '../topology/hosts.ts'
import { refusalOf } from '../topology/testing/clusters.ts'
import {
  ADD_AGENT,
  addPlainCluster,
  AGENT,
  buildEstate,
  CLUSTER,
  dump,
  from,
  hostsIn,
  hostsOf,
  membersOf,
  REMOVE_AGENT,
  startRun,
} from './testing/estate.ts'

const group = (name, object = CLUSTER, type = 'action_host_group') => ({ type, name, object })
const db = { cluster_name: 'prod', service_name: 'db' }

test.each([
  [from('prod'), ['p1', 'p2', 'p3']],
  [[{ type: 'service', ...db }], ['p1', 'p2']],
  [[{ type: 'component', ...db, component_name: 'replica' }], ['p2']],
  [
    [
      { type: 'host', host_name: 'p3' },
      { type: 'host', host_name: 'p3' },
      { type: 'component', ...db, component_name: 'primary' },
    ],
    ['p1', 'p3'],
  ],
  [[CLUSTER], []],
  [[group('gone')], []],
])('%j selects %j', async (source, expected) => {
  const { store, run } = await buildEstate()
  run.hosts('add_duplicates', source)
  expect(hostsIn(store, 'umbrella')).toEqual([...expected, 'u1'])
})

test('a missing service or component is a warning, and a missing cluster, host or owner an error', async () => {
  const { store, run } = await buildEstate()
  const add = (selector) => () => run.hosts('add_duplicates', [selector])
  expect(add({ type: 'service', ...db, service_name: 'web' })()).toContain('Warning: prod has no service web')
  expect(add({ type: 'component', ...db, component_name: 'x' })()).toContain('Warning: prod has no component db.x')
  expect(refusalOf(add(from('nowhere')[0]))).toContain('no cluster named nowhere')
  expect(refusalOf(add({ type: 'host', host_name: 'p9' }))).toContain('p9')
  expect(refusalOf(add(group('g', { type: 'service', service_name: 'db' })))).toContain('no service named db')
  addPlainCluster(store, 'other', ['p1'])
  expect(refusalOf(add({ type: 'host', host_name: 'p1' }))).toContain('Several hosts are named: p1')
})

test('identity is the original: a renamed duplicate is kept, and a different namesake is refused', async () => {
  const { store, umbrella, run } = await buildEstate()
  run.hosts('add_duplicates', [{ type: 'service', ...db }])
  updateHost(store, umbrella.idOf('p1'), { name: 'renamed' })
  expect(run.hosts('add_duplicates', from('prod'))).toContain('1 duplicate created, 2 already here')
  expect(hostsIn(store, 'umbrella')).toEqual(['p2', 'p3', 'renamed', 'u1'])
  addPlainCluster(store, 'other', ['o1', 'u1'])
  const before = dump(store)
  expect(refusalOf(() => run.hosts('add_duplicates', from('other')))).toContain('same name: u1')
  expect(dump(store)).toEqual(before)
})

test("a third cluster's duplicates stand for their originals in every operation", async () => {
  const { store, prod, run } = await buildEstate()
  addPlainCluster(store, 'third', [])
  startRun(store, prod.idOf('db.primary')).hosts('add_duplicates', [CLUSTER], { target: [{ cluster_name: 'third' }] })
  run.groups('add', group('g'))
  run.hosts('add_duplicates', from('third'))
  run.hosts('add_to_groups', from('third'), { groups: [group('g')] })
  expect(membersOf(store, 'g')).toEqual(['p1', 'p2', 'p3'])
  run.hosts('remove_duplicates', from('third'))
  expect([hostsIn(store, 'umbrella'), hostsIn(store, 'third')]).toEqual([['u1'], ['p1', 'p2', 'p3']])
})

test('rules and groups need a target that includes this cluster', async () => {
  const { store, run } = await buildEstate()
  addPlainCluster(store, 'third', [])
  const to = (...names) => ({ target: names.map((name) => ({ cluster_name: name })), mapping_rules: [ADD_AGENT] })
  expect(refusalOf(() => run.hosts('add_duplicates', from('prod'), to('third')))).toContain('leaves out')
  expect(run.hosts('add_duplicates', from('prod'), to('third', 'umbrella'))).toContain(
    '3 duplicates created in third; 3 duplicates created; 3 hosts marked for mon.agent.add',
  )
})

test('a host that the cluster owns gets rules and groups from add_duplicates, and is otherwise left alone', async () => {
  const { store, umbrella, run } = await buildEstate()
  run.groups('add', group('first'), group('second'))
  run.hosts('add_duplicates', [CLUSTER], { mapping_rules: [ADD_AGENT], groups: [group('first')] })
  run.hosts('add_to_groups', [CLUSTER], { groups: [group('second')] })
  run.hosts('remove_duplicates', [CLUSTER])
  expect(run.delta.add).toEqual(umbrella.placements({ 'mon.agent': ['u1'] }))
  expect([membersOf(store, 'first'), membersOf(store, 'second')]).toEqual([['u1'], []])
})

test("a group without an object is looked for on the owner, then on the cluster; a component's takes only mapped hosts", async () => {
  const { store, umbrella } = await buildEstate()
  const run = startRun(store, umbrella.idOf('mon.agent'))
  const into = (name) => ({ groups: [{ type: 'action_host_group', name }] })
  run.groups('add', group('wide'), group('both'), group('both', AGENT))
  expect(refusalOf(() => run.hosts('add_duplicates', from('prod'), into('none')))).toContain('on agent or umbrella')
  expect(
    refusalOf(() => run.hosts('add_duplicates', from('prod'), { ...into('both'), mapping_rules: [ADD_AGENT] })),
  ).toContain('Not mapped to mon.agent')
  expect([hostsIn(store, 'umbrella'), run.delta.add]).toEqual([['u1'], []])
  run.hosts('add_duplicates', from('prod'), { ...into('wide'), mapping_rules: [ADD_AGENT] })
  run.script('hc_apply', { rules: [ADD_AGENT] })
  run.hosts('add_to_groups', from('prod'), into('both'))
  expect([membersOf(store, 'wide'), membersOf(store, 'both')]).toEqual(Array(2).fill(['p1', 'p2', 'p3']))
})

test('the delta holds only what differs from the mapping, and hc_apply commits only what its rules name', async () => {
  const { store, umbrella, run } = await buildEstate()
  const relay = { ...ADD_AGENT, component: 'relay' }
  expect(
    refusalOf(() => run.hosts('add_duplicates', from('prod'), { mapping_rules: [{ ...relay, component: 'x' }] })),
  ).toContain('no component named x')
  run.hosts('add_duplicates', [{ type: 'service', ...db }], { mapping_rules: [ADD_AGENT, relay] })
  expect(run.script('hc_apply', {})).toContain('leaves 4 mapping changes uncommitted')
  run.script('hc_apply', { rules: [ADD_AGENT, { ...relay, service: 'db' }] })
  expect([hostsOf(store, 'agent'), hostsOf(store, 'relay')]).toEqual([['p1', 'p2'], []])

  const [adding, removing] = [startRun(store, umbrella.clusterId), startRun(store, umbrella.clusterId, [REMOVE_AGENT])]
  adding.hosts('add_duplicates', from('prod'), { mapping_rules: [ADD_AGENT] })
  removing.hosts('add_duplicates', from('prod'), { mapping_rules: [REMOVE_AGENT] })
  expect(adding.delta).toEqual({ add: umbrella.placements({ 'mon.agent': ['p3'] }), remove: [] })
  expect(removing.delta).toEqual({ add: [], remove: umbrella.placements({ 'mon.agent': ['p1', 'p2'] }) })
  removing.script('hc_apply', {})
  expect(hostsOf(store, 'agent')).toEqual([])
})

test.each(['config_host_group', 'action_host_group'])(
  'a %s releases its hosts after their cluster is gone',
  async (type) => {
    const { store, prod, run } = await buildEstate()
    const attached = group('prod', CLUSTER, type)
    run.groups('add', attached)
    run.hosts('add_duplicates', from('prod'), { groups: [attached], mapping_rules: [ADD_AGENT] })
    run.script('hc_apply', { rules: [ADD_AGENT] })
    deleteCluster(store, prod.clusterId)
    expect(run.hosts('remove_duplicates', [attached])).toContain('3 duplicates unmapped and deleted')
    expect([hostsIn(store, 'umbrella'), hostsOf(store, 'agent'), run.delta.add]).toEqual([['u1'], [], []])
    expect(run.groups('remove', attached)).toContain('prod deleted')
  },
)
