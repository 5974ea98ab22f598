import { expect, test } from 'vitest'
import { findComponent, findService, readTopology } from '../topology/cluster-topology.ts'
import { readConfigs } from '../topology/config/current.ts'
import { buildCluster, refusalOf } from '../topology/testing/clusters.ts'
import { runInternalScript } from './index.ts'
import { logOf } from './script.ts'

const bundle = `
- {type: cluster, name: app, version: 1}
- type: service
  name: mon
  version: 1
  config: [{name: interval, type: integer, default: 60}]
  components: {agent: {constraint: [1]}}`

test('a service is added, mapped and configured as a whole, and only once', async () => {
  const { store, clusterId, idOf } = await buildCluster({ bundle, hosts: 'h1 h2' })
  const topology = () => readTopology(store, clusterId)
  function add(value, hosts, operation = 'add') {
    const services = [
      { name: 'mon', config_changes: [{ key: 'interval', value }], hc_changes: [{ component: 'agent', hosts }] },
    ]
    const call = {
      store,
      owner: topology().cluster,
      action: { displayName: 'Test', mappingRules: [] },
      delta: { add: [], remove: [] },
    }
    return logOf('service_manage', runInternalScript('service_manage', { ...call, params: { operation, services } }))[0]
  }
  expect(refusalOf(() => add(5, ['h1'], 'remove'))).toContain('remove')
  expect(refusalOf(() => add(5, []))).toContain('The list is empty.')
  expect(refusalOf(() => add(5, ['h9']))).toContain('no host named h9')
  expect(refusalOf(() => add(5, ['h1', 'h2']))).toContain('was not saved')
  expect(refusalOf(() => add('soon', ['h1']))).toContain('must be an integer')
  expect(findService(topology(), 'mon')).toBeUndefined()

  expect(add(5, ['h1'])).toContain('mon added; 1 service configured; 1 placement added')
  expect(add(9, ['h2'])).toContain('but the services were added earlier')
  expect([...findComponent(topology(), { service: 'mon', component: 'agent' }).hostIds]).toEqual([idOf('h1')])
  expect(
    readConfigs(store, [idOf('mon')])
      .get(idOf('mon'))
      .values.get('interval'),
  ).toBe(5)
})
