import type { Command } from 'commander'
import { readFile } from 'node:fs/promises'
import { text as readText } from 'node:stream/consumers'
import { describeCounts } from '../../../shared/concerns.ts'
import { describeDuplication } from '../../../shared/contract/duplicates.ts'
import { describeAddition } from '../../../shared/contract/hosts.ts'
import { Refusal, refuseIfAny } from '../../../shared/problem.ts'
import { listed } from '../../../shared/words.ts'
import { findCluster, findHosts, findObjectId, findProviderId } from '../find-object.ts'
import { defineHostWork } from '../host-work.ts'
import { defineReboot } from '../reboot-command.ts'
import { showObject } from '../show-object.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

interface Scope {
  cluster?: string
}

async function clusterIdOf({ call }: Terminal, { cluster }: Scope): Promise<number | undefined> {
  return cluster === undefined ? undefined : (await findCluster(call, cluster)).id
}

async function list(terminal: Terminal, scope: Scope): Promise<void> {
  const hosts = await terminal.call('hosts.list', { clusterId: await clusterIdOf(terminal, scope) })
  terminal.print({ hosts }, () =>
    table(
      hosts,
      {
        name: ({ name }) => name,
        cluster: ({ cluster }) => cluster?.name,
        kind: ({ originalId }) => (originalId === null ? null : 'duplicate'),
        state: ({ state, enabled }) => (enabled ? state : 'disabled'),
        maintenance: ({ maintenance }) => maintenance,
        'last result': ({ lastResult }) => lastResult?.status,
        components: ({ components }) => listed(components, 4),
        concerns: ({ concerns }) => describeCounts(concerns),
      },
      'No hosts yet. Add some with "windlass host add".',
    ),
  )
}

async function show(terminal: Terminal, host: string, { cluster }: Scope): Promise<void> {
  await showObject(terminal, await findObjectId(terminal.call, { cluster, host }))
}

async function add(
  terminal: Terminal,
  names: string[],
  options: Scope & { provider?: string; file?: string; description?: string; preview?: true },
): Promise<void> {
  const { file, description, provider } = options
  const providerId = provider === undefined ? undefined : await findProviderId(terminal.call, provider)
  const fromFile = file === undefined ? '' : await (file === '-' ? readText(process.stdin) : readFile(file, 'utf8'))
  const hosts = { text: [...names, fromFile].join('\n'), clusterId: await clusterIdOf(terminal, options), providerId }
  if (options.preview) {
    const addition = await terminal.call('hosts.previewAdd', hosts)
    refuseIfAny(addition.problems, 'No host would be added.')
    return terminal.print(addition, ['Nothing was changed.', ...describeAddition(addition)].join('\n'))
  }
  const added = await terminal.call('hosts.add', { ...hosts, description })
  terminal.print(added, describeAddition(added).join('\n'))
}

async function edit(
  terminal: Terminal,
  host: string,
  { cluster, ...changes }: Scope & { name?: string; description?: string },
): Promise<void> {
  const hostId = await findObjectId(terminal.call, { cluster, host })
  await terminal.call('hosts.update', { hostId, ...changes })
  terminal.print({ id: hostId }, `Saved ${changes.name ?? host}.`)
}

async function join(terminal: Terminal, cluster: string, names: string[]): Promise<void> {
  const { id: clusterId } = await findCluster(terminal.call, cluster)
  const hosts = await findHosts(terminal.call, names, null)
  const hostIds = hosts.map(({ id }) => id)
  await terminal.call('hosts.join', { clusterId, hostIds })
  terminal.print({ hostIds }, `Now in ${cluster}: ${listed(hosts.map(({ name }) => name))}.`)
}

async function duplicate(
  terminal: Terminal,
  names: string[],
  { into, ...scope }: Scope & { into: string },
): Promise<void> {
  const sourceId = await clusterIdOf(terminal, scope)
  if (names.length === 0 && sourceId === undefined)
    throw new Refusal('invalid', 'Name hosts, or a cluster for all of its hosts.')
  const hosts = await (names.length === 0
    ? terminal.call('hosts.list', { clusterId: sourceId })
    : findHosts(terminal.call, names, sourceId, 'machine'))
  if (hosts.length === 0) throw new Refusal('invalid', 'There are no hosts to duplicate.')
  const { id: clusterId } = await findCluster(terminal.call, into)
  const result = await terminal.call('duplicates.create', { clusterId, hostIds: hosts.map(({ id }) => id) })
  terminal.print(result, describeDuplication(result, into))
}

export function define(command: Command): void {
  const scoped = (usage: string, about: string): Command =>
    command.command(usage).description(about).option('--cluster <name>', 'look only in this cluster')

  function bulk(
    verb: string,
    about: string,
    done: string,
    work: (terminal: Terminal, hostIds: number[]) => Promise<unknown>,
  ): void {
    scoped(`${verb} <hosts...>`, about).action(
      perform(async (terminal, names: string[], scope: Scope) => {
        const hosts = await findHosts(terminal.call, names, await clusterIdOf(terminal, scope))
        const hostIds = hosts.map(({ id }) => id)
        await work(terminal, hostIds)
        terminal.print({ hostIds }, `${done}: ${listed(hosts.map(({ name }) => name))}.`)
      }),
    )
  }

  command.description("add, list and delete hosts; any list of them takes ranges such as 'db[01:20]'")
  scoped('list', 'list the hosts').action(perform(list))
  scoped('show <host>', "show a host's state, components and concerns").action(perform(show))
  command
    .command('add [hosts...]')
    .description('create hosts from names and ranges')
    .option('--cluster <name>', 'put them into this cluster')
    .option('--provider <name>', "give them this provider's configuration and actions")
    .option('--file <path>', 'read more names from a file, or from standard input with -')
    .option('--description <text>', 'a note for each new host')
    .option('--preview', 'only say what would be added')
    .action(perform(add))
  defineHostWork(scoped)
  scoped('edit <host>', 'rename a host or change its description')
    .option('--name <name>', 'the new name')
    .option('--description <text>', 'the new description')
    .action(perform(edit))
  command.command('join <cluster> <hosts...>').description('put hosts into a cluster').action(perform(join))
  scoped('duplicate [hosts...]', 'give another cluster duplicates of hosts, or of all hosts of --cluster')
    .requiredOption('--into <cluster>', 'the cluster that gets them')
    .action(perform(duplicate))
  defineReboot(scoped('reboot <hosts...>', 'reboot hosts in the order given, and wait until they are back'))
  bulk('remove-duplicates', 'unmap and delete duplicates; their originals stay', 'Removed', ({ call }, hostIds) =>
    call('duplicates.remove', { hostIds }),
  )
  bulk('leave', 'take unmapped hosts out of their cluster', 'Now in no cluster', ({ call }, hostIds) =>
    call('hosts.leave', { hostIds }),
  )
  bulk('enable', 'let runs reach hosts again', 'Enabled', ({ call }, hostIds) =>
    call('hosts.setEnabled', { hostIds, enabled: true }),
  )
  bulk('disable', 'leave hosts out of runs', 'Disabled', ({ call }, hostIds) =>
    call('hosts.setEnabled', { hostIds, enabled: false }),
  )
  bulk('delete', 'delete hosts that are in no cluster', 'Deleted', ({ call }, hostIds) =>
    call('hosts.delete', { hostIds }),
  )
}
