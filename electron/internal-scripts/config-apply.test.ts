import { expect, test } from 'vitest'
import { unsafe } from '../../shared/value.ts'
import { vaulted } from '../ansible/console-vault.ts'
import { readConfigs } from '../topology/config/current.ts'
import { refusalOf } from '../topology/testing/clusters.ts'
import { AGENT, buildEstate, CLUSTER, startRun } from './testing/estate.ts'

const change = (object, values) => ({
  object,
  parameters: Object.entries(values).map(([key, value]) => ({ key, value })),
})

test("sets values, switches and secrets on any object of the owner's cluster, as one revision each", async () => {
  const { store, umbrella } = await buildEstate()
  const [clusterId, agentId] = [umbrella.clusterId, umbrella.idOf('mon.agent')]
  const log = startRun(store, umbrella.idOf('mon')).script('config_apply', {
    changes: [
      change(CLUSTER, { label: unsafe('{{ 7 * 7 }}'), fixed: '2', tls: true, token: vaulted('hunter2') }),
      change(AGENT, { level: 3 }),
    ],
  })
  const configs = readConfigs(store, [clusterId, agentId])
  expect(Object.fromEntries(configs.get(clusterId).values)).toMatchObject({
    label: '{{ 7 * 7 }}',
    fixed: 2,
    tls: true,
    token: 'hunter2',
  })
  expect([configs.get(clusterId).revision, configs.get(agentId).values.get('level')]).toEqual([2, 3])
  expect(log).not.toContain('hunter2')
})

test.each([
  [change({ type: 'provider' }, { a: 1 }), 'cannot reach a provider'],
  [change({ type: 'host' }, { a: 1 }), 'cannot reach a host'],
  [change({ type: 'adcm' }, { a: 1 }), 'none of the settings'],
  [change(AGENT, { level: 'high' }), 'must be an integer'],
])('%j undoes the changes before it', async (faulty, message) => {
  const { store, umbrella, run } = await buildEstate()
  expect(
    refusalOf(() => run.script('config_apply', { changes: [change(CLUSTER, { label: 'new' }), faulty] })),
  ).toContain(message)
  expect(readConfigs(store, [umbrella.clusterId]).get(umbrella.clusterId).revision).toBe(1)
})
