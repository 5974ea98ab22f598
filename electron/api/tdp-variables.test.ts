import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../platform/testing/files.ts'
import { scratchConsole } from './testing/scratch-console.ts'

const file = 'web/web.yml'
const defaults = '# The web tier\nport: 80 # public\nworkers: 2\ndb:\n  password: "hunter2"\n  user: web\n'

const collection = (name: string, files: Record<string, string>) =>
  scratchFolder({
    'galaxy.yml': `{ namespace: test, name: ${name}, version: 1.0.0 }`,
    'tdp_lib_dag/web.yml': '- name: web_config',
    'playbooks/web_config.yml': '- hosts: all',
    ...files,
  })

async function setUp() {
  const { call } = scratchConsole()
  const path = collection('core', {
    'tdp_vars_defaults/all/all.yml': 'port: 1\nzone: a',
    [`tdp_vars_defaults/${file}`]: defaults,
    'tdp_vars_schema/web.json': JSON.stringify({ properties: { port: { type: 'integer' } } }),
  })
  const core = await call('bundles.load', { path })
  const sources = [join(scratchFolder({ 'hosts.ini': 'h1 workers=9' }), 'hosts.ini')]
  const { id: clusterId } = await call('tdp.create', { name: 'prod', bundleIds: [core.id], sources })
  const address = { clusterId, file }
  const shown = async () => (await call('variables.get', address)).text!
  const stored = async () => (await call('variables.reveal', address)).text!
  return { call, core, clusterId, address, shown, stored }
}

test('passwords stay hidden through an edit, a diff and a restore', async () => {
  const { call, address, shown, stored } = await setUp()
  const text = await shown()
  await call('variables.save', { ...address, text: text.replace('80', '81'), basedOn: 1 })
  expect(await stored()).toBe(defaults.replace('80', '81'))
  await expect(call('variables.save', { ...address, text, basedOn: 1 })).rejects.toThrow('current one is 2')
  const exposing = text.replace('password:', 'remark:')
  await expect(call('variables.save', { ...address, text: exposing })).rejects.toMatchObject({
    problems: [{ line: 5 }],
  })

  await call('variables.save', { ...address, text: text.replace(/••••\w+/, '|\n    swordfish') })
  const replies = [
    await shown(),
    await call('variables.diff', { ...address, from: 2, to: 3 }),
    await call('variables.effective', address),
  ]
  expect(JSON.stringify(replies)).not.toMatch(/hunter2|swordfish/)
  expect(replies[1]).toMatchObject({ keys: ['port', 'db › password'] })
  expect(replies[2]).toContainEqual({ key: 'port', value: '80', file, overrides: ['all/all.yml'] })
  await call('variables.restore', { ...address, revision: 1 })
  expect(await stored()).toBe(defaults)
})

test('the schema applies to a component over its service, and shadowing is pointed out', async () => {
  const { call, clusterId } = await setUp()
  const save = (text: string) => call('variables.save', { clusterId, file: 'web/web_proxy.yml', text })
  await expect(save('a: 1\nport: high')).rejects.toMatchObject({ problems: [{ line: 2, field: 'port' }] })
  await expect(save('- a list')).rejects.toThrow('does not hold a mapping')
  expect(await save('port: "{{ base + 1 }}"')).toEqual({ revision: 1, changed: true })
  expect(await call('variables.check', { clusterId })).toMatchObject({
    problems: [],
    warnings: [{ file, field: 'workers' }],
  })
})

test.for([
  { takeNewer: [], port: 8080 },
  { takeNewer: [`${file}:port`], port: 443 },
])('a collection added later is merged around edits and comments: port $port', async ({ takeNewer, port }) => {
  const { call, core, clusterId, address, shown, stored } = await setUp()
  await call('variables.save', { ...address, text: `${(await shown()).replace('80', '8080')}mine: yes # why\n` })
  const path = collection('extra', {
    [`tdp_vars_defaults/${file}`]: 'port: 443\nworkers: 3\ndb: { pool: 5 }',
    'tdp_vars_defaults/cache/cache.yml': 'size: 1',
  })
  await call('tdp.update', { clusterId, bundleIds: [core.id, (await call('bundles.load', { path })).id] })
  expect(await call('variables.get', { clusterId, file: 'cache/cache.yml' })).toMatchObject({ text: 'size: 1' })
  expect(await call('variables.previewUpdate', { clusterId })).toMatchObject({
    changes: [{ file, keys: ['workers', 'db › pool'] }],
    conflicts: [{ key: 'port', former: '80', yours: '8080', newer: '443' }],
  })
  await call('variables.update', { clusterId, takeNewer })
  expect(await stored()).toBe(`${defaults.replace('2', '3').replace('80', String(port))}  pool: 5\nmine: yes # why\n`)
  expect(await call('variables.list', { clusterId })).toMatchObject({ hasNewerDefaults: false })
})

test('an export imports back, also as Windows saves it, and a broken folder changes nothing', async () => {
  const { call, clusterId, stored } = await setUp()
  const path = join(scratchFolder(), 'tdp vars [1]')
  await call('variables.export', { clusterId, path })
  expect([readFileSync(join(path, file), 'utf8'), statSync(join(path, file)).mode & 0o777]).toEqual([defaults, 0o600])
  await expect(call('variables.export', { clusterId, path })).rejects.toThrow('is in use')

  writeFileSync(join(path, file), `\uFEFF${defaults.replaceAll('\n', '\r\n')}`)
  writeFileSync(join(path, 'web/._web.yml'), '\0\u0005')
  expect(await call('variables.import', { clusterId, path })).toEqual([])
  writeFileSync(join(path, file), 'port: 90\n')
  writeFileSync(join(path, 'web/web_proxy.yml'), 'a: [')
  await expect(call('variables.import', { clusterId, path })).rejects.toMatchObject({
    problems: [{ file: 'web/web_proxy.yml' }],
  })
  expect(await stored()).toBe(defaults)
  writeFileSync(join(path, 'web/web_proxy.yml'), 'a: 1')
  expect(await call('variables.import', { clusterId, path })).toMatchObject([
    { change: 'changed' },
    { change: 'added' },
  ])
  expect(await stored()).toBe('port: 90\n')
})
