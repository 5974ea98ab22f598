import type { Command } from 'commander'
import type { ConnectionTest, ConnectionView } from '../../../shared/connection.ts'
import { Refusal } from '../../../shared/problem.ts'
import { counted } from '../../../shared/words.ts'
import { flagOf, readConnectionChanges, takingLogin, type ConnectionOptions } from '../connection-options.ts'
import { findCluster, findHosts, findObjectId } from '../find-object.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

interface Scope {
  cluster?: string
  defaults?: true
}
type SetOptions = Scope & ConnectionOptions

/** The named hosts, or all those of the cluster. */
async function hostIdsOf({ call }: Terminal, names: string[], { cluster }: Scope): Promise<number[]> {
  if (names.length === 0 && cluster === undefined) throw new Refusal('invalid', 'Name some hosts, or give --cluster.')
  const clusterId = cluster === undefined ? undefined : (await findCluster(call, cluster)).id
  const hosts = names.length > 0 ? await findHosts(call, names, clusterId) : await call('hosts.list', { clusterId })
  if (hosts.length === 0) throw new Refusal('invalid', 'That selects no host.')
  return hosts.map(({ id }) => id)
}

/** Undefined stands for the defaults. */
async function subjectOf(terminal: Terminal, names: string[], scope: Scope): Promise<number[] | undefined> {
  if (!scope.defaults) return hostIdsOf(terminal, names, scope)
  if (names.length > 0 || scope.cluster !== undefined)
    throw new Refusal('invalid', '--defaults takes no hosts or cluster.')
  return undefined
}

async function printSettings(terminal: Terminal, hostIds: number[] | undefined): Promise<void> {
  const view: ConnectionView = await (hostIds
    ? terminal.call('connections.get', { hostIds })
    : terminal.call('connections.getDefaults', {}))
  const rows = [
    ...Object.entries(view.settings),
    ...view.mixed.map((field) => [field, '(differs)'] as const),
    ...view.secrets.map((field) => [field, '(stored)'] as const),
  ]
  terminal.print(view, () =>
    table(rows, { setting: ([field]) => flagOf(field), value: ([, value]) => String(value) }, 'Nothing is set.'),
  )
}

async function set(terminal: Terminal, names: string[], options: SetOptions): Promise<void> {
  const { cluster, defaults, ...settings } = options
  const hostIds = await subjectOf(terminal, names, { cluster, defaults })
  const changes = await readConnectionChanges(settings)
  await (hostIds
    ? terminal.call('connections.set', { hostIds, changes })
    : terminal.call('connections.setDefaults', { changes }))
  await printSettings(terminal, hostIds)
}

function describeTest({ host, message, remedy, detail, hostKey, keyRefused }: ConnectionTest): string {
  const notes = [
    hostKey && `Host key: ${hostKey.fingerprint} (${hostKey.type}, ${hostKey.name})`,
    remedy,
    keyRefused && hostKey && `To trust it: windlass connection trust ${host} ${hostKey.fingerprint}`,
    !keyRefused && detail && detail.replace(/^/gm, '| ').replaceAll('\n', '\n  '),
  ]
  return [`${host}: ${message}`, ...notes.filter(Boolean)].join('\n  ')
}

function printTests(terminal: Terminal, hosts: ConnectionTest[]): void {
  terminal.print({ hosts }, () => hosts.map(describeTest).join('\n'))
  if (hosts.some(({ status }) => status !== 'ok')) terminal.fail()
}

async function test(terminal: Terminal, names: string[], scope: Scope): Promise<void> {
  const hostIds = await hostIdsOf(terminal, names, scope)
  terminal.note(`Connecting to ${counted(hostIds.length, 'host')}…`)
  printTests(terminal, await terminal.call('connections.test', { hostIds }))
}

async function trust(terminal: Terminal, host: string, fingerprint: string, { cluster }: Scope): Promise<void> {
  const hostId = await findObjectId(terminal.call, { cluster, host })
  printTests(terminal, [await terminal.call('connections.trustKey', { hostId, fingerprint })])
}

export function define(command: Command): void {
  const scoped = (usage: string, about: string): Command =>
    command
      .command(usage)
      .description(about)
      .option('--cluster <name>', 'look in this cluster; with no hosts named, take all of its hosts')

  command.description('set and test how hosts are reached')
  scoped('show [hosts...]', 'show the settings that the hosts have in common')
    .option('--defaults', 'show the defaults of all hosts')
    .action(
      perform(async (terminal, names: string[], scope: Scope) =>
        printSettings(terminal, await subjectOf(terminal, names, scope)),
      ),
    )
  takingLogin(scoped('set [hosts...]', 'change the settings that are named, and keep the rest'))
    .option('--defaults', 'change the defaults of all hosts')
    .option('--become', 'become another user in every task')
    .option('--no-become', 'never become another user')
    .option('--become-method <name>', 'sudo, su or another become plugin')
    .option('--become-user <name>', 'the user to become, whatever the playbook says')
    .option('--local', 'run tasks on this machine, without SSH')
    .action(perform(set))
  scoped('test [hosts...]', 'log in as a job would, and explain any failure').action(perform(test))
  scoped('trust <host> <fingerprint>', "trust a host's refused key, if it has this fingerprint").action(perform(trust))
}
