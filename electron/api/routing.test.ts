import { expect, test } from 'vitest'
import type { Plan } from '../../shared/plan.ts'
import { scratchFolder } from '../platform/testing/files.ts'
import { scratchConsole } from './testing/scratch-console.ts'

const BUNDLE = `
- type: cluster
  name: zoned
  version: 1
  contract_version: '2.1'
  venv: '2.16'
  actions:
    plain:
      states: { available: any }
      scripts:
        - { name: plain, script: site.yml, script_type: ansible }
    splittable:
      states: { available: any }
      scripts:
        - { name: splittable, script: site.yml, script_type: ansible, params: { windlass_split: true } }
    whole:
      states: { available: any }
      scripts:
        - { name: whole, script: site.yml, script_type: ansible, params: { windlass_split: false } }
    attach:
      states: { available: any }
      scripts:
        - name: attach
          script: host_manage
          script_type: internal
          params: { operation: add_duplicates, source: [{ type: cluster, cluster_name: site }] }
        - { name: then, script: site.yml, script_type: ansible, params: { windlass_split: true } }
`

async function estate() {
  const { call } = scratchConsole()
  for (const name of ['dc1', 'dc2']) await call('instanceGroups.create', { name })
  const bundle = await call('bundles.load', { path: scratchFolder({ 'config.yaml': BUNDLE, 'site.yml': '[]' }) })
  async function cluster(name: string, text: string) {
    const { id } = await call('clusters.create', { name, bundleId: bundle.id })
    const { createdIds } = await call('hosts.add', { clusterId: id, text })
    const request = (action: string) => ({ kind: 'action' as const, objectId: id, action })
    const plan = async (action: string, split?: boolean) =>
      (await call('runs.preview', { request: request(action), split })).plan
    const assign = (index: number, instanceGroup: string) =>
      call('routing.setHosts', { hostIds: [createdIds[index]!], instanceGroup })
    return { id, request, plan, assign }
  }
  return { call, cluster }
}

const bucketsOf = ({ steps }: Plan) =>
  steps.at(-1)!.buckets.map(({ instanceGroups, hosts }) => `${instanceGroups.join('|')}: ${hosts.join(' ')}`)

test('a step runs whole in one bucket, and is split only with consent', async () => {
  const { call, cluster } = await estate()
  const { id, plan, assign } = await cluster('prod', 'h1 h2 h3')
  expect(bucketsOf(await plan('plain'))).toEqual([])
  await call('routing.set', { clusterId: id, instanceGroups: ['dc1'] })
  await assign(0, 'dc1')
  expect(bucketsOf(await plan('whole'))).toEqual(['dc1: h1 h2 h3'])

  await assign(2, 'dc2')
  await expect(plan('plain')).rejects.toMatchObject({
    problems: [{ field: 'split', message: '“plain” would need dc1 (h1, h2), dc2 (h3).' }],
  })
  expect(bucketsOf(await plan('plain', true))).toEqual(['dc1: h1 h2', 'dc2: h3'])
  expect(bucketsOf(await plan('splittable'))).toEqual(['dc1: h1 h2', 'dc2: h3'])
  await expect(plan('whole', true)).rejects.toThrow('several instance groups')

  for (const name of ['dc1', 'dc2']) await call('instanceGroups.delete', { name })
  await expect(plan('splittable')).rejects.toThrow('Unknown instance groups: “dc1”, “dc2”.')
})

test('the variable of a cluster decides for each host, unless the host has a group of its own', async () => {
  const { call } = await estate()
  const hosts = '[east]\ne1\ne2\ne3 zone=5\n[east:vars]\nzone=dc1\n[other]\no1\n'
  const { clusterId } = await call('inventory.import', { sources: [scratchFolder({ hosts })], into: { name: 'site' } })
  await call('routing.set', { clusterId, variable: 'zone', instanceGroups: ['dc2', 'local'] })
  const e2 = (await call('routing.get', { clusterId })).hosts[1]!
  await call('routing.setHosts', { hostIds: [e2.id], instanceGroup: 'local' })
  expect((await call('routing.get', { clusterId })).hosts).toMatchObject([
    { host: 'e1', instanceGroups: ['dc1'], decidedBy: 'group east' },
    { host: 'e2', instanceGroups: ['local'], decidedBy: 'set on the host' },
    { host: 'e3', instanceGroups: ['dc2', 'local'], decidedBy: 'host e3' },
    { host: 'o1', instanceGroups: ['dc2', 'local'], decidedBy: null },
  ])
})

test('duplicates route as their originals, and jobs wait for a node and fail with their group', async () => {
  const { call, cluster } = await estate()
  const site = await cluster('site', 's1 s2')
  await call('routing.set', { clusterId: site.id, instanceGroups: ['dc1'] })
  await site.assign(1, 'dc2')
  const monitor = await cluster('monitor', 'm1')
  await monitor.assign(0, 'dc1')
  expect(bucketsOf(await monitor.plan('attach'))).toEqual(['dc1: m1 s1', 'dc2: s2'])

  const { runId } = await call('runs.launch', { request: monitor.request('attach') })
  await expect
    .poll(async () => (await call('runs.get', { runId })).waitingFor, { timeout: 30_000 })
    .toMatch(/^an enabled node in dc/)
  expect((await call('routing.get', { clusterId: monitor.id })).hosts.at(-1)).toMatchObject({
    host: 's2',
    value: 'dc2',
  })
  await call('instanceGroups.delete', { name: 'dc2' })
  await expect
    .poll(async () => (await call('runs.steps', { runId })).at(-1), { timeout: 30_000 })
    .toMatchObject({
      status: 'running',
      waitingFor: 'an enabled node in dc1',
      jobs: [{ instanceGroup: 'dc2', status: 'failed' }],
    })
  await call('runs.cancel', { runId })
  expect(await call('runs.wait', { runId })).toMatchObject({
    status: 'failed',
    reason: 'then: On dc2: The instance group “dc2” was deleted after the launch.',
  })
})
