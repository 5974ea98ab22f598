import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ansibleHostVariables } from '../formats/inventory/testing/oracle.ts'
import { randomEstate } from '../formats/inventory/testing/random-estate.ts'
import { encryptVault } from '../formats/vault.ts'
import { scratchFolder } from '../platform/testing/files.ts'
import { scratchConsole } from './testing/scratch-console.ts'

const SITE = {
  hosts: '[web]\nweb1\nweb2\n[db]\ndb_1 ansible_password=hunter22\n[prod:children]\nweb\ndb\n[web:vars]\nport=80\n',
  'group_vars/all.yml': 'port: 1\nadmin_password: s3cret-word\n',
  'host_vars/web1.yml': 'port: 8080\n',
}

async function imported(files: Record<string, string> = SITE, more = {}) {
  const { call, dataDir } = scratchConsole()
  const folder = scratchFolder(files)
  const { clusterId } = await call('inventory.import', { sources: [folder], into: { name: 'site' }, ...more })
  const hosts = (group?: string) => call('inventory.hosts', { clusterId, group })
  const names = async (group?: string) => (await hosts(group)).map(({ name }) => name)
  return { call, dataDir, folder, clusterId, hosts, names }
}

test('shows which layer decided a value, and lets no password into a reply or onto the disk', async () => {
  const { call, clusterId, dataDir } = await imported()
  const [password, port] = await call('inventory.effective', { clusterId, host: 'web2' })
  expect(password).toMatchObject({ name: 'admin_password', value: '<hidden>' })
  expect(port).toMatchObject({ value: '1', file: 'group_vars/all.yml', overrides: [{ value: '80', file: null }] })
  const { layers } = await call('inventory.variables', { clusterId, owner: { type: 'host', name: 'db_1' } })
  expect(layers).toEqual([{ file: null, text: 'ansible_password: <hidden 1>\n', encrypted: false }])
  const files = readdirSync(dataDir, { withFileTypes: true }).filter((entry) => entry.isFile())
  expect(files.map(({ name }) => readFileSync(join(dataDir, name), 'latin1')).join('')).not.toMatch(/hunter22|s3cret/)
})

test('a second import keeps ids and flags, and does what its preview said', async () => {
  const { call, clusterId, folder, hosts, names } = await imported()
  const request = { sources: [folder], into: { clusterId } }
  expect((await call('inventory.previewImport', request)).changes).toEqual([])
  const [web1] = await hosts('web')
  await call('hosts.setEnabled', { hostIds: [web1!.id], enabled: false })
  await call('hosts.add', { clusterId, text: 'by-hand' })
  const stale = await call('inventory.previewImport', request)
  writeFileSync(join(folder, 'hosts'), SITE.hosts.replace('web2', 'web3').replace('hunter22', 'other'))
  await expect(call('inventory.import', { ...request, fingerprint: stale.fingerprint })).rejects.toThrow(
    'since the preview',
  )
  const { changes, fingerprint } = await call('inventory.previewImport', request)
  expect(changes.map(({ change, name, detail }) => `${change} ${name}: ${detail}`)).toEqual([
    'removed web2: groups: web',
    'changed web: hosts added: web3; hosts removed: web2',
    'changed db_1: variables changed: ansible_password',
    'added web3: groups: web',
  ])
  await call('inventory.import', { ...request, fingerprint })
  expect((await hosts('web'))[0]).toEqual({ ...web1, enabled: false })
  expect(await names()).toEqual(['by-hand', 'web1', 'web3', 'db_1'])
})

test('groups and variables follow hosts that are renamed, removed and added by hand', async () => {
  const { call, clusterId, hosts, names } = await imported()
  const [web1, web2] = await hosts('web')
  await call('hosts.update', { hostId: web1!.id, name: 'front' })
  await call('hosts.leave', { hostIds: [web2!.id] })
  await call('hosts.add', { clusterId, text: 'web1 web2' })
  expect([await names('web'), await names('ungrouped')]).toEqual([['front'], ['web2', 'web1']])
  expect((await call('inventory.effective', { clusterId, host: 'front' }))[1]).toMatchObject({
    value: '8080',
    file: 'host_vars/front.yml',
  })
  expect((await call('inventory.effective', { clusterId, host: 'web1' }))[1]).toMatchObject({ value: '1' })
  await expect(call('hosts.add', { clusterId, text: 'prod' })).rejects.toThrow('No host was added')
})

test('edits groups and variables, keeping hidden values hidden', async () => {
  const { call, clusterId, names } = await imported()
  await call('inventory.saveGroup', { clusterId, name: 'edge', create: true, parent: 'prod', hosts: ['web2'] })
  await expect(call('inventory.saveGroup', { clusterId, name: 'edge', children: ['prod'] })).rejects.toThrow(
    'hold itself',
  )
  await call('inventory.deleteGroup', { clusterId, name: 'web' })
  expect([await names('prod'), await names('ungrouped')]).toEqual([['db_1', 'web2'], ['web1']])

  const owner = { type: 'group', name: 'all' } as const
  const { revision } = await call('inventory.variables', { clusterId, owner })
  const save = (text: string) => call('inventory.saveVariables', { clusterId, owner, layer: 1, text, revision })
  await expect(save('shown: <hidden 1>')).rejects.toThrow('stands for no hidden value')
  await save('admin_password: <hidden 1>\nport: 2.0')
  await expect(save('port: 3')).rejects.toThrow('has changed')
  const folder = scratchFolder()
  await call('inventory.export', { clusterId, folder })
  expect(readFileSync(join(folder, 'group_vars/all.yml'), 'utf8')).toBe('admin_password: s3cret-word\nport: 2.0\n')
  await expect(call('inventory.export', { clusterId, folder })).rejects.toThrow('not empty')
})

test('exports one folder that gives Ansible the same values as the two that were imported', async () => {
  const { call } = scratchConsole()
  const estate = scratchFolder(randomEstate(4))
  const [sources, folder] = [[join(estate, 'one'), join(estate, 'two')], scratchFolder()]
  const { clusterId } = await call('inventory.import', { sources, into: { name: 'estate' } })
  await call('inventory.export', { clusterId, folder })
  const [exported, original] = await Promise.all([ansibleHostVariables([folder]), ansibleHostVariables(sources)])
  expect(exported).toEqual(original)
})

test('what was encrypted is hidden, needs its password at launch, and is exported encrypted', async () => {
  const files = {
    hosts: encryptVault('h1 note=private', 'pw'),
    'group_vars/all.yml': encryptVault('user: root', 'pw2', 'prod'),
  }
  const { call, clusterId } = await imported(files, { vaultPasswords: { default: 'pw', prod: 'pw2' } })
  expect((await call('inventory.effective', { clusterId, host: 'h1' }))[1]).toMatchObject({
    name: 'user',
    value: '<hidden>',
  })
  expect(await call('vaults.list', { clusterId })).toEqual([{ id: 'prod', stored: false, asked: true, used: true }])
  await expect(call('vaults.set', { clusterId, id: 'prod', password: 'wrong' })).rejects.toThrow('not stored')
  await call('vaults.set', { clusterId, id: 'prod', password: 'pw2' })
  expect(await call('vaults.list', { clusterId })).toMatchObject([{ stored: true, asked: false }])
  const folder = scratchFolder()
  await expect(call('inventory.export', { clusterId, folder })).rejects.toThrow('only exported encrypted')
  await call('inventory.export', { clusterId, folder, vaultPasswords: { default: 'pw' } })
  expect(readFileSync(join(folder, 'hosts.yml'), 'utf8')).toMatch(/^\$ANSIBLE_VAULT/)
  expect(readFileSync(join(folder, 'group_vars/all.yml'), 'utf8')).toBe(files['group_vars/all.yml'])
})

test('runs a script and a plugin only when allowed to', async () => {
  const { call } = scratchConsole()
  const listing = { app: { hosts: ['a1'], vars: { tier: 2 } }, _meta: { hostvars: { a1: { zone: 'east' } } } }
  const folder = scratchFolder({
    '1-cloud': `#!/bin/sh\ntouch "$(dirname "$0")/.ran"\necho '${JSON.stringify(listing)}'\n`,
    '2-zones.yml': 'plugin: constructed\nkeyed_groups: [{ key: zone, prefix: zone }]\n',
    'group_vars/all.yml': 'tier: 1\n',
  })
  chmodSync(join(folder, '1-cloud'), 0o755)
  const request = { sources: [folder], into: { name: 'cloud' } }
  await expect(call('inventory.import', request)).rejects.toThrow('cannot be read')
  expect(existsSync(join(folder, '.ran'))).toBe(false)
  const { clusterId } = await call('inventory.import', { ...request, runDynamic: true })
  expect(await call('inventory.hosts', { clusterId })).toMatchObject([{ name: 'a1', groups: ['app', 'zone_east'] }])
  expect((await call('inventory.effective', { clusterId, host: 'a1' }))[0]).toMatchObject({
    value: '1',
    overrides: [{ value: '2' }],
  })
})

test('a connection test reaches a host as its inventory says, also a disabled one', async () => {
  const { call, hosts } = await imported({
    hosts: '[here]\nhere1 ansible_host=127.0.0.1 ansible_ssh_executable=/bin/false\n',
    'group_vars/here.yml': 'ansible_connection: local',
  })
  const hostIds = (await hosts()).map(({ id }) => id)
  await call('hosts.setEnabled', { hostIds, enabled: false })
  expect(await call('connections.test', { hostIds })).toMatchObject([{ host: 'here1', status: 'ok' }])
})
