import { expect, test } from 'vitest'
import { hostGroupMembers, hostGroups } from '../store/schema/topology.ts'
import { readTopology } from './cluster-topology.ts'
import { leaveCluster } from './hosts.ts'
import { deltaViolations, saveMapping } from './mapping.ts'
import { applyDelta } from './placements.ts'
import { buildCluster, refusalOf } from './testing/clusters.ts'

const bundle = `
- { type: cluster, name: shop, version: 1 }
- type: service
  name: db
  version: 1
  components:
    server:
    backup: { bound_to: { service: db, component: server } }
- type: service
  name: web
  version: 1
  requires: [{ service: db, component: server }]
  components:
    app: { requires: [{ component: proxy }] }
    proxy:
`

test('each constraint allows exactly its numbers of hosts', async () => {
  const allowed = {
    '[0, +]': [0, 1, 2, 3, 4],
    '[2]': [2],
    '[1, 2]': [1, 2],
    '[2, +]': [2, 3, 4],
    '[+]': [4],
    '[odd]': [1, 3],
    '[0, odd]': [0, 1, 3],
    '[2, odd]': [3],
  }
  const constraints = Object.keys(allowed)
  const components = constraints.map((constraint, index) => `c${index}: { constraint: ${constraint} }`).join(', ')
  const { store, clusterId, idOf, placements } = await buildCluster({
    bundle: `[{ type: cluster, name: shop, version: 1 }, { type: service, name: s, version: 1, components: { ${components} } }]`,
    services: ['s'],
    hosts: 'h[1:4]',
  })
  const passes = (key: string, count: number) => {
    const add = placements({ [key]: ['h1', 'h2', 'h3', 'h4'].slice(0, count) })
    return !deltaViolations(readTopology(store, clusterId), { add, remove: [] }).some(
      ({ objectId }) => objectId === idOf(key),
    )
  }
  const found = constraints.map((constraint, index) => [
    constraint,
    [0, 1, 2, 3, 4].filter((count) => passes(`s.c${index}`, count)),
  ])
  expect(Object.fromEntries(found)).toEqual(allowed)
})

test('a refused save lists every broken requirement and binding, and stores nothing', async () => {
  const { store, clusterId, placements } = await buildCluster({ bundle, services: ['db', 'web'], hosts: 'h1 h2' })
  const before = readTopology(store, clusterId)
  expect(deltaViolations(before, { add: [], remove: [] })).toEqual([])
  const add = placements({ 'web.app': ['h1'], 'db.backup': ['h2'] })
  expect(refusalOf(() => saveMapping(store, clusterId, { add, remove: [] })).split('\n')).toEqual([
    'The mapping of prod was not saved.',
    'db.backup must be on the same hosts as db.server; they differ on h2.',
    'web requires db.server, which is on no host.',
    'web.app requires web.proxy, which is on no host.',
  ])
  expect(readTopology(store, clusterId)).toEqual(before)
})

test('a save keeps what was saved meanwhile, and is checked together with it', async () => {
  const { store, clusterId, idOf, placements } = await buildCluster({ bundle, services: ['db'], hosts: 'h[1:3]' })
  const save = (mapping: Record<string, string[]>) =>
    saveMapping(store, clusterId, { add: placements(mapping), remove: [] })
  save({ 'db.server': ['h1'] })
  expect(refusalOf(() => save({ 'db.server': ['h2'], 'db.backup': ['h2'] }))).toContain('they differ on h1')
  expect(save({ 'db.server': ['h1', 'h2'] })).toEqual({ added: 1, removed: 0 })

  const stale = placements({ 'db.server': ['h3'] })
  leaveCluster(store, [idOf('h3')])
  expect(refusalOf(() => saveMapping(store, clusterId, { add: stale, remove: [] }))).toContain('outside the cluster')
  expect(applyDelta(store, { add: stale, remove: [] })).toEqual({ added: 0, removed: 0 })
})

test('an unmapped host leaves the groups of the owners that it is no longer on', async () => {
  const mapping = { 'db.server': ['h1'], 'db.backup': ['h1'] }
  const { store, clusterId, idOf, placements } = await buildCluster({ bundle, services: ['db'], hosts: 'h1', mapping })
  const owners = [clusterId, idOf('db'), idOf('db.backup')]
  store.db
    .insert(hostGroups)
    .values(owners.map((ownerId) => ({ id: ownerId, ownerId, type: 'action_host_group' as const, name: 'g' })))
    .run()
  store.db
    .insert(hostGroupMembers)
    .values(owners.map((groupId) => ({ groupId, hostId: idOf('h1') })))
    .run()
  const groupsAfterUnmapping = (key: string) => {
    applyDelta(store, { add: [], remove: placements({ [key]: ['h1'] }) })
    return store.db
      .select()
      .from(hostGroupMembers)
      .all()
      .map(({ groupId }) => groupId)
  }
  expect(groupsAfterUnmapping('db.backup')).toEqual([clusterId, idOf('db')])
  expect(groupsAfterUnmapping('db.server')).toEqual([clusterId])
})

test('40,000 hosts are added and mapped, past the limit of SQLite on variables', async () => {
  const { store, clusterId, idOf } = await buildCluster({ bundle, services: ['db'], hosts: 'h[1:40000]' })
  const componentId = idOf('db.server')
  const add = [...readTopology(store, clusterId).hosts.keys()].map((hostId) => ({ componentId, hostId }))
  expect(saveMapping(store, clusterId, { add, remove: [] })).toEqual({ added: 40_000, removed: 0 })
  expect(saveMapping(store, clusterId, { add: [], remove: add })).toEqual({ added: 0, removed: 40_000 })
})
