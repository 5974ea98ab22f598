import { execa } from 'execa'
import { createHmac } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { scratchConsole } from '../api/testing/scratch-console.ts'
import { project } from '../planning/templates/testing/project.ts'
import { scratchFolder } from '../platform/testing/files.ts'
import { addOperator } from './testing/operators.ts'

async function listening(fields = {}, files = {}) {
  const connection = scratchConsole()
  connection.reside()
  const estate = await project(fields, files, connection)
  const { url } = await estate.call('triggers.setListener', { enabled: true, port: 0 })
  async function post(path, body, headers = {}) {
    const response = await fetch(`${url}${path}`, { method: 'POST', body, headers })
    return { status: response.status, ...(await response.json()) }
  }
  async function add(cause, call = estate.call, name = 'Hook') {
    const { trigger, secret } = await call('triggers.create', { name, cause, target: { request: estate.request() } })
    return { triggerId: trigger.id, path: trigger.path, secret }
  }
  return { ...estate, url, post, add }
}

test('a signed webhook launches once per delivery, and its payload stays text', async () => {
  const out = join(scratchFolder(), 'out')
  const task = `copy: { dest: "${out}", content: "{{ awx_webhook_event_type }}: {{ awx_webhook_payload.text }}" }`
  const site = `- hosts: localhost\n  gather_facts: false\n  tasks:\n    - ${task}\n`
  const { call, url, post, add } = await listening({ instanceGroupRoutingVar: '' }, { 'site.yml': site })
  const { path, secret } = await add({ kind: 'webhook', proof: 'signature' })
  const sign = (body) => ({
    'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
  })
  const body = '{\n\t"text": "{{ 6 * 7 }} é \\ud83d\\ude00"}'
  const headers = { ...sign(body), 'x-github-delivery': 'one', 'x-github-event': 'push' }

  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/)
  expect(await post(path, body)).toMatchObject({ status: 403 })
  expect(await post(path, '{}', headers)).toMatchObject({ status: 403 })
  expect(await post(path, body, { ...headers, 'x-github-event': 'ping' })).toMatchObject({ status: 200 })
  expect(await post(path, 'plain', sign('plain'))).toEqual({ status: 400, error: 'The payload is not JSON.' })
  const answers = await Promise.all([post(path, body, headers), post(path, body, headers)])
  expect(answers).toMatchObject(Array(2).fill({ status: 202, runId: 1 }))
  expect((await call('runs.wait', { runId: 1 })).status).toBe('success')
  expect(readFileSync(out, 'utf8')).toBe('push: {{ 6 * 7 }} é 😀')
  expect(JSON.stringify(await call('triggers.list', {}))).not.toContain(secret)
})

test('a webhook is checked as its owner, who is whoever last changed it', async () => {
  const estate = await listening({ limit: 'east' })
  const { triggerId, path, secret } = await estate.add({ kind: 'webhook', proof: 'token' })
  const send = () => estate.post(path, '', { authorization: `Bearer ${secret}` })
  const boss = await addOperator(estate, 'boss', 'admin')
  const east = await addOperator(boss, 'east', 'operator', ['east-nodes'])

  expect(await send()).toEqual({ status: 400, error: expect.stringContaining('has no owner') })
  await east.call('triggers.update', { triggerId })
  expect(await send()).toEqual({ status: 400, error: expect.stringContaining('group west-nodes') })
  await boss.call('triggers.update', { triggerId })
  expect(await send()).toEqual({ status: 202, runId: 1 })
  await boss.call('triggers.update', { triggerId, enabled: false })
  expect(await send()).toMatchObject({ status: 403 })
  await boss.call('triggers.update', { triggerId, enabled: true })
  await boss.call('triggers.renewSecret', { triggerId })
  expect(await send()).toMatchObject({ status: 403 })
})

test('a callback runs unrouted on the one host that has its address', async () => {
  // The template's group has no nodes, so the run waits and reaches no host.
  const hosts = 'a ansible_host=127.0.0.1 zone=nowhere\nb ansible_host=127.0.0.1\nc zone=east-nodes\n'
  const { call, post, add, disable, idOf } = await listening({ instanceGroups: ['west-nodes'] }, { hosts })
  const { path, secret } = await add({ kind: 'callback' })
  const callBack = () => post(path, `host_config_key=${secret}`)

  expect(await post(path, 'host_config_key=wrong')).toMatchObject({ status: 403 })
  expect(await callBack()).toEqual({ status: 400, error: expect.stringContaining('Several hosts (a, b)') })
  await disable('a', 'b')
  expect(await callBack()).toEqual({ status: 400, error: 'No enabled host has the address 127.0.0.1.' })
  await call('hosts.setEnabled', { hostIds: [idOf('a')], enabled: true })
  expect(await post(path, JSON.stringify({ host_config_key: secret }))).toEqual({ status: 202, runId: 1 })
  expect((await call('runs.plan', { runId: 1 })).steps).toMatchObject([
    { buckets: [{ hosts: ['a'], instanceGroups: ['west-nodes'], value: null }] },
  ])
  expect(await callBack()).toEqual({ status: 400, error: expect.stringContaining('still under way') })
})

test('size and rate are limited', async () => {
  const { post } = await listening()
  expect(await post('/webhooks/1', 'x'.repeat(1_000_001))).toMatchObject({ status: 413 })
  for (let sent = 1; sent < 60; sent++) expect(await post('/elsewhere', '')).toMatchObject({ status: 404 })
  expect(await post('/webhooks/1', '')).toMatchObject({ status: 429 })
})

test('a command does not listen; the daemon takes over from it, and stops cleanly', async () => {
  const command = scratchConsole()
  expect(await command.call('triggers.listener', {})).toMatchObject({ enabled: false, address: '127.0.0.1' })
  expect(await command.call('triggers.setListener', { enabled: true, port: 0 })).toMatchObject({ url: null })
  const main = join(import.meta.dirname, '../cli/main.ts')
  const daemon = execa(process.execPath, [main, 'daemon', '--json', '--data-dir', command.dataDir], { reject: false })
  onTestFinished(() => void daemon.kill('SIGKILL'))
  const lines = daemon.iterable({ from: 'stderr' })[Symbol.asyncIterator]()
  expect((await lines.next()).value).toContain('takes over when it leaves')
  await command.close('after-runs')

  const url = (await lines.next()).value.includes('Serving') && (await lines.next()).value.replace('Listening on ', '')
  expect((await fetch(`${url}/webhooks/1`, { method: 'POST' })).status).toBe(403)
  daemon.kill('SIGTERM')
  expect(await daemon).toMatchObject({ exitCode: 0, stdout: '{"stoppedBy":"SIGTERM"}' })
})
