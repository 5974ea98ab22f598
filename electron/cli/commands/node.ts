import type { Command } from 'commander'
import { conditionOf, type ExecutionNode } from '../../../shared/nodes.ts'
import { readConnectionChanges, takingLogin, type ConnectionOptions } from '../connection-options.ts'
import { wholeNumber } from '../options.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

type NodeOptions = ConnectionOptions & { groups?: string[]; capacity?: number }

function troubleOf({ name, health }: ExecutionNode): string[] {
  const key = health?.refusedKey
  const trust = key ? ` To trust it: windlass node trust ${name} ${key.fingerprint}` : ''
  return health?.problem ? [`${name}: ${health.problem}${trust}`] : []
}

function printNodes(terminal: Terminal, nodes: ExecutionNode[]): void {
  const rows = table(
    nodes,
    {
      node: ({ name }) => name,
      health: (node) => conditionOf(node).toLowerCase(),
      groups: ({ instanceGroups }) => instanceGroups.join(', '),
      forks: ({ used, capacity }) => `${used} of ${capacity}`,
      jobs: ({ jobs }) => jobs.length,
      ansible: ({ health }) => health?.machine?.ansibleVersion,
    },
    'There is no execution node. Add one with: windlass node add',
  )
  terminal.print({ nodes }, [rows, ...nodes.flatMap(troubleOf)].join('\n'))
}

function printChecked(terminal: Terminal, nodes: ExecutionNode[]): void {
  printNodes(terminal, nodes)
  if (nodes.some((node) => conditionOf(node) === 'Unhealthy')) terminal.fail()
}

function defineSaving(command: Command, method: 'nodes.add' | 'nodes.change'): void {
  takingLogin(command)
    .option('--groups <names...>', 'all of its instance groups; a new name creates one')
    .option(
      '--capacity <percent>',
      '0 is the lesser of what its processors and memory allow, 100 the greater',
      wholeNumber,
    )
    .action(
      perform(async (terminal, name: string, { groups, capacity, ...login }: NodeOptions) => {
        const connection = await readConnectionChanges(login)
        const settings = { connection, instanceGroups: groups, capacityAdjustment: capacity && capacity / 100 }
        printChecked(terminal, [await terminal.call(method, { name, ...settings })])
      }),
    )
}

export function define(command: Command): void {
  command.description('add and check the execution nodes that run jobs in other networks')
  command
    .command('list')
    .description('show health, capacity and running jobs')
    .action(perform(async (terminal) => printNodes(terminal, await terminal.call('nodes.list', {}))))
  defineSaving(command.command('add <name>').description('add a node and check it'), 'nodes.add')
  defineSaving(command.command('set <name>').description('change the settings that are named'), 'nodes.change')
  for (const [verb, enabled] of [
    ['enable', true],
    ['disable', false],
  ] as const) {
    command
      .command(`${verb} <name>`)
      .description(enabled ? 'let a node take jobs' : 'give a node no new job')
      .action(
        perform(async (terminal, name: string) =>
          printNodes(terminal, [await terminal.call('nodes.change', { name, enabled })]),
        ),
      )
  }
  command
    .command('check [names...]')
    .description('probe the health and capacity of some nodes, or of all')
    .action(
      perform(async (terminal, names: string[]) =>
        printChecked(terminal, await terminal.call('nodes.check', names.length > 0 ? { names } : {})),
      ),
    )
  command
    .command('trust <name> <fingerprint>')
    .description("trust a node's refused key, if it has this fingerprint")
    .action(
      perform(async (terminal, name: string, fingerprint: string) =>
        printChecked(terminal, [await terminal.call('nodes.trustKey', { name, fingerprint })]),
      ),
    )
  command
    .command('remove <name>')
    .description('remove a node that runs no job')
    .action(
      perform(async (terminal, name: string) =>
        terminal.print(await terminal.call('nodes.remove', { name }), `Removed ${name}.`),
      ),
    )
}
