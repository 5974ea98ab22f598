import { execa } from 'execa'
import { copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { hasNamespaces, labPassword, labUsers, startLab, type Lab, type LabHost } from '../../../e2e/lab/lab.ts'
import type { ConnectionChanges } from '../../../shared/connection.ts'
import { unsafe } from '../../../shared/value.ts'
import { scratchFolder } from '../../platform/testing/files.ts'
import type { Store } from '../../store/store.ts'
import { insertObjects } from '../../topology/objects.ts'
import { testConnections, trustHostKey } from '../connection-check.ts'
import { setConnections, setDefaultConnection } from '../connections.ts'
import { pythonEnvironment } from '../environment.ts'
import { changeAnsibleSettings } from '../settings.ts'
import { ansibles, play, sshStore } from '../testing/play.ts'
import { closeMasters } from './masters.ts'

const PASSPHRASE = `-MARK "it's" {{ 1 }} $(é)`

let lab: Lab
let home: string

beforeAll(async () => {
  lab = await startLab({ hosts: 2, ...(hasNamespaces && { zones: { xa: ['a1'] } }) })
})
afterAll(() => lab.stop())
beforeEach(() => {
  home = scratchFolder({ '.ssh/config': '' })
  vi.stubEnv('PYTHONPYCACHEPREFIX', pythonEnvironment().PYTHONPYCACHEPREFIX)
  vi.stubEnv('HOME', home)
  vi.stubEnv('SSH_AUTH_SOCK', undefined)
})
afterEach(() => void vi.unstubAllEnvs())

const at = ({ address, port }: LabHost) => ({ address, port })

function addHosts(store: Store, wanted: Record<string, ConnectionChanges>) {
  return Object.entries(wanted).map(([name, changes]) => {
    const [id] = insertObjects(store, [{ type: 'host', name }])
    setConnections(store, [id!], changes)
    return { id: id!, name }
  })
}

async function findings(store: Store, wanted: Record<string, ConnectionChanges>) {
  const tests = await testConnections(
    store,
    addHosts(store, wanted).map(({ id }) => id),
  )
  return Object.fromEntries(tests.map(({ host, status, message }) => [host, status === 'ok' ? status : message]))
}

async function lockedKey() {
  const keyFile = join(home, `my "locked" 100% key`)
  copyFileSync(lab.keyFile, keyFile)
  await execa('ssh-keygen', ['-p', '-a', '1', '-P', '', '-N', PASSPHRASE, '-f', keyFile])
  return keyFile
}

test('explains why a key does not get in', async () => {
  const [h1, keyFile] = [at(lab.host('h1')), await lockedKey()]
  expect(
    await findings(sshStore(), {
      unlocked: { ...h1, keyFile, passphrase: PASSPHRASE },
      locked: { ...h1, keyFile },
      mistyped: { ...h1, keyFile, passphrase: 'wrong' },
      lost: { ...h1, keyFile: join(home, 'gone') },
      here: { local: true },
    }),
  ).toEqual({
    unlocked: 'ok',
    locked: 'The key is protected by a passphrase.',
    mistyped: 'The host did not accept the login.',
    lost: 'The key file does not exist.',
    here: 'ok',
  })
})

test("uses the operator's own configuration and agent, and honours their known hosts", async () => {
  const [h1, h2] = [lab.host('h1'), lab.host('h2')]
  const alias = ({ name, address, port }: LabHost) => `Host ${name}\n HostName ${address}\n Port ${port}\n`
  writeFileSync(join(home, '.ssh/config'), alias(h1) + alias(h2))
  const socket = join(home, 'agent')
  const agent = execa('ssh-agent', ['-D', '-a', socket], { reject: false })
  onTestFinished(() => void agent.kill())
  vi.stubEnv('SSH_AUTH_SOCK', socket)
  await vi.waitFor(() => execa('ssh-add', [lab.keyFile]), 60_000)
  writeFileSync(join(home, '.ssh/known_hosts'), `[${h2.address}]:${h2.port} ${h1.hostKey}\n`)
  const store = sshStore()
  const [genuine, impostor] = addHosts(store, { h1: {}, h2: {} })
  const [first, second] = await testConnections(store, [genuine!.id, impostor!.id])
  const { stdout: printed } = await execa('ssh-keygen', ['-lf', '-'], { input: h1.hostKey })
  expect(first).toMatchObject({ status: 'ok', hostKey: { fingerprint: printed.split(' ')[1] } })
  expect(readFileSync(join(store.dataDir, 'host-keys/local.keys'), 'utf8')).toContain(h1.hostKey)
  expect(second).toMatchObject({ status: 'unreachable', keyRefused: true })
  expect((await trustHostKey(store, impostor!.id, second!.hostKey!.fingerprint)).status).toBe('ok')
})

describe.skipIf(!hasNamespaces)('on hosts with accounts of their own', () => {
  const deploy = { user: labUsers.sudoWithPassword }

  test.each(ansibles)('every way of logging in works in a job with $label', async ({ executable }) => {
    const store = sshStore()
    const [h1, h2, a1, xa] = [lab.host('h1'), lab.host('h2'), lab.host('a1'), lab.host('xa')]
    setDefaultConnection(store, { user: 'nobody-here' })
    const hosts = addHosts(store, {
      password: { ...at(h1), ...deploy, password: labPassword, becomePassword: labPassword },
      terminal: { ...at(h2), user: labUsers.sudoRequiringTty, keyFile: lab.keyFile },
      jumped: {
        ...at(a1),
        user: 'root',
        keyFile: await lockedKey(),
        passphrase: PASSPHRASE,
        jumpAddress: xa.address,
        jumpPort: xa.port,
        jumpUser: deploy.user,
        jumpKeyFile: join(home, 'none'),
        jumpPassword: labPassword,
      },
      inventoried: {},
      aliased: { user: 'root' },
    })
    const aliases = `Host aliased\n HostName a1\n ProxyJump ${xa.address}:${xa.port}\n IdentityFile ${lab.keyFile}\n`
    writeFileSync(
      join(home, '.ssh/config'),
      `${aliases}Match originalhost ${xa.address} user root\n IdentityFile ${lab.keyFile}\n`,
    )
    const inventoried = {
      ansible_host: h2.address,
      ansible_port: h2.port,
      ansible_user: 'root',
      ansible_password: unsafe(labPassword),
    }
    const inventory = { all: { hosts: { password: {}, terminal: {}, jumped: {}, aliased: {}, inventoried } } }
    const site = `[{ hosts: all, gather_facts: false, become: true, tasks: [{ copy: { content: x, dest: "~root/{{ inventory_hostname }}", mode: "600" } }] }]`
    const played = await play({ 'site.yml': site }, { executable, hosts, inventory, verbosity: 4 }, { store })

    expect(played).toMatchObject({ status: 'success', reason: null })
    const written = [
      join(h1.home, 'password'),
      join(h2.home, 'terminal'),
      join(a1.home, 'jumped'),
      join(a1.home, 'aliased'),
      join(h2.home, 'inventoried'),
    ]
    expect(written.filter(existsSync)).toEqual(written)
    expect(Object.values(played.hosts).map(({ changed }) => changed)).toEqual([1, 1, 1, 1, 1])
    written.forEach((file) => rmSync(file))
    expect(played.log).not.toMatch(/MARK|lab pass phrase|WARNING/)
    const search = await execa('grep', ['-rlE', 'MARK|lab pass phrase', played.privateDir, store.dataDir])
    expect(search.stdout).toBe(join(played.privateDir, 'inventory/inventory.json'))
  })

  test.each(ansibles)(
    'explains failures of passwords, become and jump hosts with $label',
    async ({ executable = null }) => {
      const store = sshStore()
      changeAnsibleSettings(store, { executable })
      const [h1, xa] = [{ ...at(lab.host('h1')), keyFile: lab.keyFile }, lab.host('xa')]
      const jump = { ...at(lab.host('a1')), keyFile: lab.keyFile, jumpAddress: xa.address, jumpPort: xa.port }
      expect(
        await findings(store, {
          password: { ...at(lab.host('h1')), ...deploy, password: 'wrong' },
          noBecome: { ...h1, ...deploy, become: true },
          badBecome: { ...h1, ...deploy, becomePassword: 'wrong' },
          badJump: { ...jump, jumpUser: 'nobody-here' },
          beyond: { ...jump, port: 2 },
        }),
      ).toEqual({
        password: 'The host did not accept the login.',
        noBecome: 'The login works, but becoming another user needs a password.',
        badBecome: 'The login works, but becoming another user does not.',
        badJump: 'The jump host did not accept the login.',
        beyond: 'The jump host cannot reach the host.',
      })
    },
  )

  test('jobs share a master until it is closed, and refuse a changed key until it is trusted', async () => {
    const [store, h2] = [sshStore(), lab.host('h2')]
    const hosts = addHosts(store, { h2: { ...at(h2), keyFile: lab.keyFile } })
    const files = {
      'site.yml': '[{ hosts: all, gather_facts: false, tasks: [{ raw: echo $SSH_CLIENT >> ~/clients }] }]',
      'ansible.cfg':
        '[defaults]\nhost_key_checking = no\n[ssh_connection]\nssh_common_args = -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null',
    }
    const run = () => play(files, { hosts, inventory: { all: { hosts: { h2: {} } } } }, { store })
    await run()
    await run()
    await closeMasters(store)
    await run()
    const [first, second, third] = readFileSync(join(h2.home, 'clients'), 'utf8').split('\n')
    expect(second).toBe(first)
    expect(third).not.toBe(first)

    await h2.changeHostKey()
    expect(await run()).toMatchObject({
      status: 'unreachable',
      reason: expect.stringMatching(/offered a different key/),
    })
    await expect(trustHostKey(store, hosts[0]!.id, 'SHA256:other')).rejects.toThrow(/nothing was trusted/)
    const [refused] = await testConnections(store, [hosts[0]!.id])
    expect((await trustHostKey(store, hosts[0]!.id, refused!.hostKey!.fingerprint)).status).toBe('ok')
  })
})
