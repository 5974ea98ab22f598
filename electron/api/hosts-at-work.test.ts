import { expect, test } from 'vitest'
import type { Call, Input } from '../../shared/contract/index.ts'
import { scratchConsole } from './testing/scratch-console.ts'

async function finish(call: Call, request: Input<'runs.launch'>['request']) {
  const { runId } = await call('runs.launch', { request })
  const { status } = await call('runs.wait', { runId })
  const jobs = (await call('runs.steps', { runId })).flatMap((step) => step.jobs)
  const outputs = await Promise.all(jobs.map(({ id }) => call('hosts.outputs', { jobId: id })))
  return { runId, status, outputs: outputs.flatMap(({ hosts }) => hosts) }
}

async function addLocalHost(call: Call, cluster: string, text: string) {
  const clusterId = (await call('clusters.create', { name: cluster })).id
  const { createdIds } = await call('hosts.add', { clusterId, text })
  await call('connections.set', { hostIds: createdIds, changes: { local: true } })
  return createdIds[0]!
}

test('a command reaches the shell as typed, and namesakes keep their own records', { timeout: 60_000 }, async () => {
  const { call } = scratchConsole()
  const member = await addLocalHost(call, 'prod', 'db1 db2')
  const namesake = await addLocalHost(call, 'test', 'db1')
  const text = `{{ 6 * 7 }} {% raw %} chdir=/nowhere "é \\n $HOME`
  const command = `cat <<'END'\n${text}\nEND`
  const both = await finish(call, { kind: 'command', hostIds: [namesake, member], command })
  expect(both.outputs.map(({ output }) => output)).toEqual([text, text])

  const failing = await finish(call, { kind: 'command', hostIds: [member], command: 'echo out; echo err >&2; exit 3' })
  expect(failing).toMatchObject({ status: 'failed', outputs: [{ id: member, output: 'out\nerr\nExit status 3' }] })
  const results = (await call('hosts.list', {})).map(({ lastResult }) => lastResult?.status)
  expect(results).toEqual(['failed', 'changed', undefined])
  expect((await call('hosts.history', { hostId: member })).map(({ status }) => status)).toEqual(['failed', 'changed'])
  expect(await call('hosts.history', { hostId: namesake })).toHaveLength(1)

  expect((await call('attention.runs', {})).failed).toMatchObject({ total: 1, items: [{ id: failing.runId }] })
  await call('attention.dismiss', { runId: failing.runId })
  expect((await call('attention.runs', {})).failed.total).toBe(0)
})

test('a blank command and disabled hosts are refused', async () => {
  const { call } = scratchConsole()
  const hostIds = [await addLocalHost(call, 'prod', 'db1')]
  await expect(call('runs.preview', { request: { kind: 'command', hostIds, command: ' \n' } })).rejects.toThrow('valid')
  await call('hosts.setEnabled', { hostIds, enabled: false })
  await expect(call('runs.preview', { request: { kind: 'facts', hostIds } })).rejects.toThrow('Enable db1 first')
})

test('a search needs every word, takes none as a pattern, and puts the exact name first', async () => {
  const { call } = scratchConsole()
  await addLocalHost(call, 'prod', 'db10 db1')
  await addLocalHost(call, 'test', 'db1')
  const find = async (text: string) => (await call('search.things', { text })).map((it) => `${it.context}/${it.name}`)
  expect(await find('PROD db1')).toEqual(['prod/db1', 'prod/db10'])
  expect(await find('prod')).toEqual(['/prod', 'prod/db1', 'prod/db10'])
  expect(await Promise.all(['*', '%', '[', 'd?1'].map(find))).toEqual([[], [], [], []])
  const [target] = await call('search.targets', { text: 'gather db1 test' })
  expect(target).toMatchObject({ object: { name: 'db1' }, clusterName: 'test' })
})
