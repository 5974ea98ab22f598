import { chmodSync, chownSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { execa } from 'execa'
import type { NodeLayout } from './layout.ts'

/** Accounts that exist only inside the nodes. Each accepts the lab's key and `labPassword`, as root does. */
export const labUsers = { sudoWithPassword: 'deploy', sudoWithoutPassword: 'robot', sudoRequiringTty: 'strict' }
export const labPassword = 'lab pass phrase'

const accounts = Object.values(labUsers).map((name, index) => ({ name, id: 61001 + index }))

export function writeLines(file: string, lines: string[]): void {
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(file, `${lines.join('\n')}\n`)
}

export async function generateKey(file: string): Promise<void> {
  rmSync(file, { force: true })
  await execa('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-C', 'lab', '-f', file])
}

function machineEntries(file: string): string[] {
  const replaced = new Set(accounts.map(({ name }) => name))
  const lines = readFileSync(file, 'utf8').trim().split('\n')
  return lines.filter((line) => !replaced.has(line.slice(0, line.indexOf(':'))))
}

/** What every node has in `/etc`, and the list from which the network is built. */
export async function writeSharedFiles(labFolder: string, nodes: NodeLayout[]): Promise<void> {
  const { stdout: hash } = await execa('openssl', ['passwd', '-6', labPassword])
  const files = {
    nodes: nodes.map((node) => `${node.name} ${node.labAddress} ${node.gateway} ${node.zoneAddress ?? ''}`),
    'etc/hosts': ['127.0.0.1 localhost', ...nodes.map((node) => `${node.labAddress} ${node.name}`)],
    'etc/group': [...machineEntries('/etc/group'), ...accounts.map(({ name, id }) => `${name}:x:${id}:`)],
    'etc/shadow': ['root', ...Object.values(labUsers)].map((name) => `${name}:${hash}:20000::::::`),
    'etc/sudoers': [
      'Defaults secure_path="/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"',
      `Defaults:${labUsers.sudoRequiringTty} requiretty`,
      `root, ${labUsers.sudoWithPassword} ALL=(ALL:ALL) ALL`,
      `${labUsers.sudoWithoutPassword}, ${labUsers.sudoRequiringTty} ALL=(ALL:ALL) NOPASSWD: ALL`,
    ],
  }
  for (const [path, lines] of Object.entries(files)) writeLines(join(labFolder, path), lines)
}

export function writeAccounts({ folder }: NodeLayout): void {
  for (const { name, id } of accounts) {
    mkdirSync(join(folder, 'home', name))
    chownSync(join(folder, 'home', name), id, id)
  }
  writeLines(join(folder, 'passwd'), [
    ...[{ name: 'root', id: 0 }, ...accounts].map(
      ({ name, id }) => `${name}:x:${id}:${id}::${join(folder, 'home', name)}:/bin/bash`,
    ),
    ...machineEntries('/etc/passwd').filter((line) => !line.startsWith('root:')),
  ])
}

export async function writeNodeFiles({ folder }: NodeLayout, keyFile: string, namespaced: boolean): Promise<void> {
  const home = join(folder, 'home/root')
  const temporary = join(folder, 'tmp')
  mkdirSync(join(home, '.ssh'), { recursive: true })
  mkdirSync(temporary)
  chmodSync(temporary, 0o1777)
  writeLines(join(folder, 'shim-mode'), ['normal'])
  writeFileSync(join(folder, 'shutdown-calls'), '')
  writeLines(join(folder, 'sshd_config'), [
    `HostKey "${join(folder, 'host_key')}"`,
    `AuthorizedKeysFile "${keyFile}.pub" .ssh/authorized_keys`,
    `PidFile "${join(folder, 'sshd.pid')}"`,
    `SetEnv "TMPDIR=${temporary}"${namespaced ? '' : ` "HOME=${home}"`}`,
    `PasswordAuthentication ${namespaced ? 'yes' : 'no'}`,
    `Subsystem sftp internal-sftp${namespaced ? '' : ` -d ${home}`}`,
    'PermitRootLogin yes',
    'UsePAM no',
    'StrictModes no',
    'MaxStartups 200',
    'MaxSessions 100',
  ])
  await generateKey(join(folder, 'host_key'))
}
