import type { Command } from 'commander'
import { Refusal } from '../../shared/problem.ts'
import { findCluster, findHosts, findObjectId } from './find-object.ts'
import { launching, launchOrPreview, type LaunchOptions } from './launching.ts'
import { perform, type Terminal } from './terminal.ts'
import { table } from './text.ts'
import { readVaultOptions, takingVaultPasswords, type VaultOptions } from './vault-options.ts'

interface Options extends LaunchOptions, VaultOptions {
  cluster?: string
}

async function chosenIds({ call }: Terminal, names: string[], { cluster }: Options): Promise<number[]> {
  const clusterId = cluster === undefined ? undefined : (await findCluster(call, cluster)).id
  if (names.length === 0 && clusterId === undefined)
    throw new Refusal('invalid', 'Name hosts, or a cluster for all of its hosts.')
  const hosts = await (names.length === 0 ? call('hosts.list', { clusterId }) : findHosts(call, names, clusterId))
  if (hosts.length === 0) throw new Refusal('invalid', `${cluster} has no hosts.`)
  return hosts.map(({ id }) => id)
}

async function run(
  terminal: Terminal,
  names: string[],
  { command, become = false, ...options }: Options & { command: string; become?: boolean },
): Promise<void> {
  const hostIds = await chosenIds(terminal, names, options)
  const vaultPasswords = await readVaultOptions(options)
  const request = { kind: 'command', hostIds, command, become, vaultPasswords } as const
  await launchOrPreview(terminal, request, { ...options, logs: true })
}

async function gather(terminal: Terminal, names: string[], options: Options): Promise<void> {
  const hostIds = await chosenIds(terminal, names, options)
  await launchOrPreview(terminal, { kind: 'facts', hostIds, vaultPasswords: await readVaultOptions(options) }, options)
}

async function facts(terminal: Terminal, host: string, { cluster }: Options): Promise<void> {
  const known = await terminal.call('hosts.facts', { hostId: await findObjectId(terminal.call, { cluster, host }) })
  terminal.print(known ?? { gatheredAt: null, facts: {} }, () =>
    table(
      Object.entries(known?.facts ?? {}),
      { fact: ([name]) => name, value: ([, value]) => value },
      'No facts yet. Get them with "windlass host gather".',
    ),
  )
}

async function history(terminal: Terminal, host: string, { cluster }: Options): Promise<void> {
  const runs = await terminal.call('hosts.history', { hostId: await findObjectId(terminal.call, { cluster, host }) })
  terminal.print({ runs }, () =>
    table(
      runs,
      {
        run: ({ runId }) => runId,
        result: ({ status }) => status,
        title: ({ title }) => title,
        launched: ({ at }) => new Date(at).toLocaleString('sv'),
      },
      'No run has worked on this host.',
    ),
  )
}

/** `scoped` adds a verb that takes `--cluster`. */
export function defineHostWork(scoped: (usage: string, about: string) => Command): void {
  const launches = (usage: string, about: string): Command => takingVaultPasswords(launching(scoped(usage, about)))
  launches('run [hosts...]', 'run a shell command on hosts, or on all hosts of --cluster')
    .requiredOption('--command <text>', 'the command, which /bin/sh gets exactly as it is')
    .option('--become', "run it as the connection's become user, usually root")
    .action(perform(run))
  launches('gather [hosts...]', 'gather the facts of hosts, or of all hosts of --cluster').action(perform(gather))
  scoped('facts <host>', 'show the facts last gathered from a host').action(perform(facts))
  scoped('history <host>', 'list the runs that worked on a host').action(perform(history))
}
