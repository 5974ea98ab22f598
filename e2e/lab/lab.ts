import { spawnSync } from 'node:child_process'
import { chmodSync, mkdtempSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { generateKey, writeAccounts, writeLines, writeNodeFiles, writeSharedFiles } from './files.ts'
import { type LabAccess, LabHost } from './host.ts'
import { type Keeper, startKeeper } from './keeper-client.ts'
import { type LabOptions, layOut, type NodeLayout } from './layout.ts'

export { labPassword, labUsers } from './files.ts'
export type { LabHost, LabOptions }

/**
 * Without namespaces a lab's hosts are plain sshd processes of the current user, each with its own key and `$HOME`.
 * Tests of anything more (zones, reboots, power, accounts, the console) are skipped unless this is true.
 */
export const hasNamespaces = spawnSync('unshare', ['--net', '--mount', 'true']).status === 0

export interface Lab extends LabAccess, AsyncDisposable {
  /** The managed hosts, without the console and the execution nodes. */
  hosts: LabHost[]
  /** Any node: a host, `xa`, `xb` or `console`. */
  host: (name: string) => LabHost
  /** The command line that runs `file` as the lab's console: in its network, shimmed, with its boot id and home. */
  onConsole: (file: string, args?: string[]) => [file: string, args: string[]]
  /** A port on which the test reaches what a process on the console serves at 127.0.0.1. */
  exposeConsolePort: () => Promise<number>
  stop: () => Promise<void>
}

function forwardPort(keeper: Keeper, node: NodeLayout, roundTripMs: number): Promise<number> | undefined {
  if (node.gateway !== 'console') return undefined
  const delayMs = roundTripMs / 2
  return keeper.forward(
    hasNamespaces
      ? { to: 'node', address: node.labAddress, delayMs }
      : { to: 'own-sshd', nodeFolder: node.folder, delayMs },
  )
}

function writeClientFiles(access: LabAccess, nodes: LabHost[]): void {
  writeLines(
    access.knownHostsFile,
    nodes.map((node) => `${node.name},${node.labAddress},[${node.address}]:${node.port} ${node.hostKey}`),
  )
  writeLines(access.sshConfigFile, [
    `IdentityFile "${access.keyFile}"`,
    `UserKnownHostsFile "${access.knownHostsFile}"`,
    'IdentitiesOnly yes',
    'BatchMode yes',
    ...nodes.flatMap((node) => [
      `Host ${node.name}`,
      `  HostName ${node.address}`,
      `  Port ${node.port}`,
      `  ProxyJump ${node.via ?? 'none'}`,
    ]),
  ])
}

async function prepare(folder: string, layouts: NodeLayout[]): Promise<LabAccess> {
  const keyFile = join(folder, 'key')
  await Promise.all([generateKey(keyFile), ...layouts.map((node) => writeNodeFiles(node, keyFile, hasNamespaces))])
  if (hasNamespaces) {
    chmodSync(folder, 0o755)
    layouts.forEach(writeAccounts)
    await writeSharedFiles(folder, layouts)
  }
  return { keyFile, knownHostsFile: join(folder, 'known_hosts'), sshConfigFile: join(folder, 'ssh_config') }
}

/** Starts real SSH hosts. They end with `stop`, or with this process however that ends. */
export async function startLab(options: LabOptions): Promise<Lab> {
  if (options.zones && !hasNamespaces) throw new Error('Zones need root. Skip this test unless `hasNamespaces`.')
  const folder = mkdtempSync(join(tmpdir(), 'windlass-lab-'))
  const layouts = layOut(folder, options)
  const access = await prepare(folder, layouts)
  const keeper = startKeeper(folder, hasNamespaces)
  const nodes: LabHost[] = []
  try {
    for (const layout of layouts) {
      nodes.push(new LabHost(layout, await forwardPort(keeper, layout, options.roundTripMs ?? 0), access, keeper))
    }
    writeClientFiles(access, nodes)
    if (hasNamespaces) for (const node of nodes) await node.untilUp()
  } catch (error) {
    await keeper.stop()
    throw error
  }
  const entry = [
    `--net=${keeper.networkFile}`,
    join(import.meta.dirname, 'machine/console.sh'),
    join(folder, 'console'),
  ]
  return {
    ...access,
    hosts: nodes.filter((node) => !['console', 'xa', 'xb'].includes(node.name)),
    host(name) {
      const node = nodes.find((candidate) => candidate.name === name)
      if (!node) throw new Error(`The lab has no node named ${name}.`)
      return node
    },
    onConsole: (file, args = []) => (hasNamespaces ? ['nsenter', [...entry, file, ...args]] : [file, args]),
    exposeConsolePort: () => keeper.forward({ to: 'console-loopback', delayMs: 0 }),
    stop: keeper.stop,
    [Symbol.asyncDispose]: keeper.stop,
  }
}
