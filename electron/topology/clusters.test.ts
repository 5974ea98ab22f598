import { expect, test } from 'vitest'
import { revisions } from '../store/schema/revisions.ts'
import { scratchStore } from '../store/testing/scratch-store.ts'
import { createCluster, deleteCluster } from './clusters.ts'
import { describeObject } from './object-detail.ts'
import { changeState } from './objects.ts'
import { refitToBundle } from './refit.ts'
import { addServices, removeServices } from './services.ts'
import { listClusters, listHosts, listServices } from './summaries.ts'
import { buildCluster, refusalOf } from './testing/clusters.ts'

const bundle = `
- { type: cluster, name: shop, version: 1, config: [{ name: __main_info, type: text, default: Open all hours }] }
- { type: service, name: core, version: 1, required: true }
- { type: service, name: db, version: 1, requires: [{ service: web }], components: { server: , backup: } }
- { type: service, name: web, version: 1, requires: [{ service: db }] }
`
const deployed = { bundle, services: ['core', 'db', 'web'], hosts: 'h1 h2', mapping: { 'db.server': ['h1'] } }

test.each(['x', 'prod-', '.prod', 'pröd', 'a/b', 'taken'])('%s cannot name a new cluster', (name) => {
  const store = scratchStore()
  createCluster(store, { name: 'taken' })
  expect(refusalOf(() => createCluster(store, { name }))).toContain(`"${name}"`)
})

test('a service comes with its components, and only once', async () => {
  const { store, clusterId } = await buildCluster({ bundle, services: ['db'] })
  expect(refusalOf(() => addServices(store, clusterId, ['web', 'db', 'dv']))).toMatch(/db is already added.*named dv/s)
  expect(listServices(store, clusterId)).toMatchObject([
    { key: 'db', components: [{ key: 'db.server' }, { key: 'db.backup' }] },
  ])
  expect(describeObject(store, clusterId).info).toBe('Open all hours')
})

test('a service stays while it is required, installed or mapped', async () => {
  const { store, clusterId, idOf } = await buildCluster(deployed)
  changeState(store, idOf('db'), { state: 'installed' })
  expect(refusalOf(() => removeServices(store, clusterId, ['core', 'db']))).toMatch(
    /state "installed".*mapped to 1 host.*requires core.*required by web/s,
  )
})

test('services that require each other are removed together', async () => {
  const { store, clusterId } = await buildCluster({ bundle, services: ['db', 'web'] })
  removeServices(store, clusterId, ['db', 'web'])
  expect(listServices(store, clusterId)).toEqual([])
})

test('deleting a cluster frees its hosts and leaves nothing else', async () => {
  const { store, clusterId } = await buildCluster(deployed)
  expect(deleteCluster(store, clusterId)).toEqual({ services: 3, hostsFreed: 2 })
  expect(listClusters(store)).toEqual([])
  expect(listHosts(store, null)).toMatchObject([{ components: [] }, { components: [] }])
  expect(store.db.select().from(revisions).all()).toEqual([])
})

test('a reload may drop an unmapped component, but no mapped one and no added service', async () => {
  const { store, bundleId, clusterId } = await buildCluster(deployed)
  const refitWithout = (...dropped: string[]) => {
    const defined = [
      { type: 'cluster', key: 'shop' },
      ...['core', 'db', 'web'].map((key) => ({ type: 'service', key }) as const),
      ...['db.server', 'db.backup'].map((key) => ({ type: 'component', key }) as const),
    ] as const
    return refitToBundle(
      store,
      bundleId,
      defined.filter(({ key }) => !dropped.includes(key)),
    )
  }
  const components = () => listServices(store, clusterId).flatMap((service) => service.components.map(({ key }) => key))
  expect(refusalOf(() => refitWithout('web', 'db.server'))).toMatch(
    /web is added to prod.*db.server is mapped in prod/s,
  )
  refitWithout('db.backup')
  expect(components()).toEqual(['db.server'])
  refitWithout()
  expect(components()).toEqual(['db.server', 'db.backup'])
})
