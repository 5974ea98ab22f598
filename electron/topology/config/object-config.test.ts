import { eq } from 'drizzle-orm'
import { expect, test, vi } from 'vitest'
import { editedValues, fieldsOf } from '../../../shared/form-fields.ts'
import { loadBundle } from '../../bundles/library.ts'
import { parameter } from '../../bundles/parameters/testing/parameters.ts'
import { scratchFolder } from '../../platform/testing/files.ts'
import { objects } from '../../store/schema/topology.ts'
import { scratchStore } from '../../store/testing/scratch-store.ts'
import { addHosts } from '../add-hosts.ts'
import { componentsOf, readTopology } from '../cluster-topology.ts'
import { createCluster } from '../clusters.ts'
import { getObject, insertObjects } from '../objects.ts'
import { applyDelta } from '../placements.ts'
import { addServices } from '../services.ts'
import { applyCarryOver, planCarryOver } from './carry-over.ts'
import { createConfigs, missingConfig, readConfigs } from './current.ts'
import { acceptLaunchForm, describeLaunchForm } from './launch-form.ts'
import { changeConfig, configHistory, diffConfig, restoreConfig, saveConfig, viewConfig } from './object-config.ts'

const BUNDLE = `
- type: cluster
  name: shop
  version: 1
  config:
    - {name: port, type: integer, default: 80, max: 9000}
    - {name: owner, type: string}
    - {name: fixed, type: string, default: x, read_only: [created]}
    - {name: token, type: password, default: hunter-default, pattern: ^hunter}
    - {name: keys, type: secretmap, required: false}
    - {name: zones, type: list, default: [a]}
    - {name: zone, type: variant, required: false, source: {type: config, name: zones}}
    - {name: tls, type: group, activatable: true, subs: [{name: cert, type: file}]}
    - name: store
      type: selection_group
      default: disk
      subs:
        - {name: disk, type: group, subs: [{name: path, type: string, default: /srv}]}
        - {name: s3, type: group, subs: [{name: bucket, type: string}]}
- {type: service, name: db, version: 1, components: {primary: , replica: }}
- {type: service, name: web, version: 1}
`
const note = { message: '', author: null }

async function setUp() {
  const store = scratchStore()
  const bundle = await loadBundle(store, scratchFolder({ 'config.yaml': BUNDLE }))
  const cluster = getObject(store, createCluster(store, { name: 'shop', bundleId: bundle.id }))
  const changes = (values) => Object.entries(values).map(([key, value]) => ({ key, value }))
  return {
    store,
    cluster,
    set: (values, more) => changeConfig(store, cluster, changes(values), { ...note, ...more }),
    save: (edits, more) =>
      saveConfig(store, cluster, editedValues(viewConfig(store, cluster), new Map(Object.entries(edits))), {
        ...note,
        ...more,
      }),
    current: () => readConfigs(store, [cluster.id]).get(cluster.id),
  }
}

function refusalOf(work) {
  try {
    work()
  } catch (error) {
    return error
  }
}
const faultyFields = (work) =>
  refusalOf(work)
    .problems.map(({ field }) => field)
    .sort()

test('a required value is missing until it is set, unless its group is off or not chosen', async () => {
  const { store, cluster, set } = await setUp()
  const missing = () => missingConfig(store, [cluster.id]).get(cluster.id)
  expect(missing()).toEqual(['owner'])
  set({ tls: true, store: 's3' })
  expect(missing()).toEqual(['owner', 'tls/cert', 'store/s3/bucket'])
  set({ owner: 'ops', tls: false, store: { s3: { bucket: 'b' } } })
  expect(missing()).toBeUndefined()
})

test('a save lists every problem by field, quotes no secret and stores nothing', async () => {
  const { store, cluster, current } = await setUp()
  const values = {
    port: 9001,
    fixed: 'y',
    token: 'swordfish',
    zone: 'b',
    typo: 1,
    keys: { '{{ x }}': 'v' },
    store: { tape: {} },
  }
  const save = () => saveConfig(store, cluster, { values, active: { tls: true } }, note)
  expect(faultyFields(save)).toEqual([
    'fixed',
    'keys',
    'owner',
    'port',
    'store',
    'store/tape',
    'tls/cert',
    'token',
    'typo',
    'zone',
  ])
  expect(JSON.stringify(refusalOf(save))).not.toContain('swordfish')
  expect(current().revision).toBe(1)
})

test('no difference makes no revision, and an outdated save is refused', async () => {
  const { save } = await setUp()
  expect(save({ owner: 'ops', zones: ['a', 'b'], zone: 'b' }, { basedOn: 1 })).toEqual({ revision: 2, changed: true })
  expect(save({}, { basedOn: 2 })).toEqual({ revision: 2, changed: false })
  expect(refusalOf(() => save({ port: 1 }, { basedOn: 1 })).code).toBe('conflict')
})

test('changes cast numbers, refuse repeats, and bind only the operator to read-only', async () => {
  const { set, current } = await setUp()
  set({ port: '8080', fixed: 'y' }, { byBundle: true })
  expect(current().form.values).toMatchObject({ port: 8080, fixed: 'y' })
  expect(faultyFields(() => set({ fixed: 'z', 'store/s3/bucket': 'b' }))).toEqual(['fixed', 'store/s3/bucket'])
  expect(faultyFields(() => set({ tls: { cert: 'a' }, 'tls/cert': 'b' }))).toEqual(['tls/cert'])
})

test('secrets stay inside, also once the bundle has dropped them, and placeholders keep them', async () => {
  const { store, cluster, set, save, current } = await setUp()
  set({ owner: 'ops', token: 'hunter-1', keys: { old: 'hunter-2' } })
  const view = viewConfig(store, cluster)
  save({ keys: { renamed: view.values.values.keys.old } })
  expect(current().form.values).toMatchObject({ token: 'hunter-1', keys: { renamed: 'hunter-2' } })
  save({ token: view.parameters.find(({ name }) => name === 'token').default })
  expect(current().form.values.token).toBe('hunter-default')

  const plan = planCarryOver(store, [cluster.id], current().parameters, [parameter('port', 'integer')])
  expect(plan[0].fates.filter(({ lost }) => lost).map(({ path }) => path)).toEqual(['owner', 'keys'])
  applyCarryOver(store, plan, note)
  const diffs = [diffConfig(store, cluster, 1, 2), diffConfig(store, cluster, 2, 5)]
  expect(diffs[0].map(({ path }) => path)).toEqual(['owner', 'token', 'keys'])
  expect(JSON.stringify([view, diffs, plan[0].fates])).not.toContain('hunter-')
  expect(store.db.$client.serialize().includes('hunter-1')).toBe(false)
})

test('restoring adds a revision with the old values', async () => {
  const { store, cluster, set } = await setUp()
  set({ owner: 'ops', token: 'hunter-1' })
  set({ token: 'hunter-2', store: 's3', 'store/s3/bucket': 'b' }, { message: 'Move to S3', author: 'admin' })
  expect(restoreConfig(store, cluster, 2, note)).toEqual({ revision: 4, changed: true })
  expect(diffConfig(store, cluster, 2, 4)).toEqual([])
  expect(configHistory(store, cluster).slice(0, 2)).toMatchObject([
    { number: 4, message: 'Restore revision 2' },
    { number: 3, message: 'Move to S3', author: 'admin' },
  ])
  expect(refusalOf(() => restoreConfig(store, cluster, 9, note)).code).toBe('not-found')
})

test('a launch form offers what each variant source names, and fills in defaults', async () => {
  const { store, cluster } = await setUp()
  addServices(store, cluster.id, ['db'])
  const [h1, h2] = addHosts(store, { text: 'h[1:3]', clusterId: cluster.id }).createdIds
  addHosts(store, { text: 'free' })
  const [primary, replica] = componentsOf(readTopology(store, cluster.id))
  const add = [
    { componentId: primary.id, hostId: h1 },
    { componentId: replica.id, hostId: h2 },
  ]
  applyDelta(store, { add, remove: [] })
  const variant = (name, source) => parameter(name, 'variant', { source: { strict: true, ...source } })
  const builtin = (name, source, args = null) => variant(name, { type: 'builtin', name: source, args })
  const isPrimary = { predicate: 'in_component', args: { service: 'db', component: 'primary' } }
  const notPrimary = { ...isPrimary, predicate: 'not_in_component' }
  const parameters = [
    variant('zone', { type: 'config', name: 'zones' }),
    builtin('all', 'host_in_cluster'),
    builtin('db', 'host_in_cluster', { service: 'db' }),
    builtin('free', 'host_not_in_clusters'),
    builtin('added', 'service_in_cluster'),
    builtin('addable', 'service_to_add'),
    builtin('and', 'host', { predicate: 'and', args: [{ predicate: 'in_hc', args: null }, notPrimary] }),
    builtin('or', 'host', { predicate: 'or', args: [{ predicate: 'not_in_hc', args: null }, isPrimary] }),
    parameter('count', 'integer', { default: 3, readOnly: 'any' }),
  ]
  const offered = fieldsOf(describeLaunchForm(store, cluster, parameters).parameters).map((field) =>
    field.parameter.candidates?.join(),
  )
  expect(offered).toEqual(['a', 'h1,h2,h3', 'h1,h2', 'free', 'db', 'web', 'h2', 'h1,h3', undefined])
  const accept = (values) => acceptLaunchForm(store, cluster, parameters, { values, active: {} }).values
  expect(accept({ db: 'h2' })).toMatchObject({ db: 'h2', count: 3, zone: null })
  expect(faultyFields(() => accept({ db: 'h3', count: 4 }))).toEqual(['db'])
})

test('many objects take as few statements as one, and a duplicate follows its original', async () => {
  const { store, cluster } = await setUp()
  const hosts = Array.from({ length: 2000 }, (_, n) => ({
    type: 'host',
    name: `h${n}`,
    prototypeId: cluster.prototypeId,
  }))
  const [duplicateId, originalId, ...others] = insertObjects(store, hosts)
  store.db.update(objects).set({ originalId }).where(eq(objects.id, duplicateId)).run()
  const prepare = vi.spyOn(store.db.$client, 'prepare')
  function statementsFor(ids) {
    prepare.mockClear()
    createConfigs(store, ids)
    expect([...readConfigs(store, ids).values()].filter(({ revision }) => revision === 1)).toHaveLength(ids.length)
    return prepare.mock.calls.length
  }
  expect(statementsFor(others)).toBe(statementsFor([originalId]))

  const setPort = (id) => changeConfig(store, getObject(store, id), [{ key: 'port', value: 1 }], note)
  setPort(originalId)
  expect(readConfigs(store, [duplicateId]).get(duplicateId).form.values.port).toBe(1)
  expect(() => setPort(duplicateId)).toThrow('is a duplicate')
})
