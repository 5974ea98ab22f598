import { expect, test } from 'vitest'
import { scratchStore } from '../store/testing/scratch-store.ts'
import { addHosts, planHostAddition } from './add-hosts.ts'
import { createCluster } from './clusters.ts'
import { deleteHosts, joinCluster, leaveCluster, updateHost } from './hosts.ts'
import { listHosts } from './summaries.ts'
import { buildCluster, refusalOf } from './testing/clusters.ts'

const bundle = `
- { type: cluster, name: shop, version: 1 }
- { type: service, name: db, version: 1, components: { server: } }
`

test('a list creates the new hosts, takes in the free ones and leaves the rest', async () => {
  const { store, clusterId } = await buildCluster({ bundle, hosts: 'h9' })
  addHosts(store, { text: 'h10' })
  const list = { text: 'h[9:11]', clusterId }
  const expected = { create: ['h11'], join: [{ name: 'h10' }], present: ['h9'] }
  expect(planHostAddition(store, list)).toMatchObject(expected)
  expect(addHosts(store, list)).toMatchObject(expected)
  expect(listHosts(store, clusterId).map(({ name }) => name)).toEqual(['h9', 'h10', 'h11'])
  expect(refusalOf(() => addHosts(store, list))).toBe('Already there: h9, h10, h11.')
})

test.each(['x', '-x', 'db_1', 'h1:2222', '{{x}}', 'né', 'all', 'CLUSTER', 'db', 'db.server', 'db.server.add'])(
  'a list that holds %s adds nothing',
  async (name) => {
    const { store, clusterId } = await buildCluster({ bundle })
    expect(refusalOf(() => addHosts(store, { text: `good ${name}`, clusterId }))).toContain(`"${name}"`)
    expect(listHosts(store, undefined)).toEqual([])
  },
)

test('neither joining nor renaming gives a host the name of a group or of another host', async () => {
  const { store, clusterId, idOf } = await buildCluster({ bundle, hosts: 'h1 h2' })
  const { createdIds } = addHosts(store, { text: 'db' })
  expect(refusalOf(() => joinCluster(store, clusterId, createdIds))).toContain('inventory group')
  expect(refusalOf(() => updateHost(store, idOf('h1'), { name: 'db.server' }))).toContain('inventory group')
  expect(refusalOf(() => updateHost(store, idOf('h1'), { name: 'h2' }))).toContain('already a host named h2')
  expect(refusalOf(() => addHosts(store, { text: 'h1' }))).toContain('already in another cluster')
})

test('two plain clusters may each hold a db_1, but one cluster may not hold both', () => {
  const store = scratchStore()
  const [east, west] = ['east', 'west'].map((name) => createCluster(store, { name }))
  addHosts(store, { text: 'db_1', clusterId: east })
  const { createdIds } = addHosts(store, { text: 'db_1', clusterId: west })
  leaveCluster(store, createdIds)
  expect(refusalOf(() => joinCluster(store, east!, createdIds))).toContain('two hosts of one name')
})

test('a host must be unmapped to leave, and free to be deleted', async () => {
  const { store, idOf } = await buildCluster({
    bundle,
    services: ['db'],
    hosts: 'h1 h2',
    mapping: { 'db.server': ['h1'] },
  })
  const [mapped, spare] = [idOf('h1'), idOf('h2')]
  expect(refusalOf(() => leaveCluster(store, [mapped, spare]))).toContain('still mapped to: h1.')
  expect(refusalOf(() => deleteHosts(store, [spare]))).toContain('Still in a cluster: h2.')
  leaveCluster(store, [spare])
  deleteHosts(store, [spare])
  expect(listHosts(store, undefined)).toMatchObject([{ name: 'h1', components: ['db.server'] }])
})
