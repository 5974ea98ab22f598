import { expect, test } from 'vitest'
import { scratchConsole } from '../../api/testing/scratch-console.ts'
import { scratchFolder } from '../../platform/testing/files.ts'

// Only previews: a reboot is launched nowhere but in the lab.

function bundleWith(params: object): string {
  const scripts = [{ name: 'reboot', script_type: 'internal', script: 'reboot', params }]
  const actions = { restart: { type: 'task', states: { available: 'any' }, scripts } }
  return scratchFolder({ 'config.yaml': JSON.stringify([{ type: 'cluster', name: 'kernel', version: 1, actions }]) })
}

test("every mistake in a script's params is reported at once", async () => {
  const path = bundleWith({ host: 'CLUSTER', timeout: 0, batch_size: 'two' })
  const refusal = await scratchConsole()
    .call('bundles.load', { path })
    .catch((error) => error)
  expect(refusal.problems.map(({ message }: { message: string }) => message).sort()).toEqual([
    'The key "host" is not allowed here.',
    'The number is out of range.',
    'The value is text, not an integer.',
  ])
})

test.each([
  [['n*', '!n2'], ['n1', 'n3'], []],
  ['localhost', [], ['reboot matches no host.']],
])('a script with the pattern %j is previewed with its hosts', async (pattern, hosts, warnings) => {
  const { call } = scratchConsole()
  const bundle = await call('bundles.load', { path: bundleWith({ hosts: pattern }) })
  const { id } = await call('clusters.create', { name: 'site', bundleId: bundle.id })
  await call('hosts.add', { clusterId: id, text: 'n[1:3]' })
  const { plan } = await call('runs.preview', { request: { kind: 'action', objectId: id, action: 'restart' } })
  expect(plan).toMatchObject({ steps: [{ type: 'reboot', hosts }], warnings })
})

test('a selection keeps its order, holds each machine once, and refuses a disabled host', async () => {
  const { call } = scratchConsole()
  const { createdIds } = await call('hosts.add', { text: 'n1 n2' })
  const { id: clusterId } = await call('clusters.create', { name: 'site' })
  await call('duplicates.create', { clusterId, hostIds: createdIds })
  const duplicateIds = (await call('hosts.list', { clusterId })).map(({ id }) => id)
  const request = { kind: 'reboot' as const, hostIds: [...createdIds.toReversed(), ...duplicateIds] }
  expect((await call('runs.preview', { request })).plan.steps[0]!.hosts).toEqual(['n2', 'n1'])
  await call('hosts.setEnabled', { hostIds: createdIds.slice(0, 1), enabled: false })
  await expect(call('runs.preview', { request })).rejects.toMatchObject({ problems: [{ message: 'n1 is disabled.' }] })
})
