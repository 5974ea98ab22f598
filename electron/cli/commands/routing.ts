import type { Command } from 'commander'
import { LOCAL } from '../../../shared/nodes.ts'
import { Refusal } from '../../../shared/problem.ts'
import { findCluster, findHosts } from '../find-object.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

async function printRouting(terminal: Terminal, clusterId: number): Promise<void> {
  const routing = await terminal.call('routing.get', { clusterId })
  terminal.print(routing, () =>
    [
      `Variable: ${routing.variable ?? 'none'}`,
      `Default: ${routing.instanceGroups.join(', ') || LOCAL}`,
      table(routing.hosts, {
        host: ({ host }) => host,
        'instance group': ({ instanceGroups }) => instanceGroups.join(', ') || LOCAL,
        'decided by': ({ decidedBy }) => decidedBy,
      }),
    ].join('\n'),
  )
}

async function set(
  terminal: Terminal,
  cluster: string,
  options: { var?: string | false; default?: string[] | false },
): Promise<void> {
  const { id } = await findCluster(terminal.call, cluster)
  await terminal.call('routing.set', {
    clusterId: id,
    variable: options.var === false ? null : options.var,
    instanceGroups: options.default === false ? [] : options.default,
  })
  await printRouting(terminal, id)
}

async function assign(
  terminal: Terminal,
  cluster: string,
  names: string[],
  { group }: { group?: string | false },
): Promise<void> {
  if (group === undefined) throw new Refusal('invalid', 'Give --group or --no-group.')
  const { id } = await findCluster(terminal.call, cluster)
  const hostIds = (await findHosts(terminal.call, names, id)).map((host) => host.id)
  await terminal.call('routing.setHosts', { hostIds, instanceGroup: group === false ? null : group })
  await printRouting(terminal, id)
}

export function define(command: Command): void {
  command.description("choose the instance groups that run a cluster's actions, operations and reboots")
  command
    .command('show <cluster>')
    .description("show where each host's jobs run, and why")
    .action(
      perform(async (terminal, cluster: string) =>
        printRouting(terminal, (await findCluster(terminal.call, cluster)).id),
      ),
    )
  command
    .command('set <cluster>')
    .description('change the settings that are named')
    .option('--var <name>', "the inventory variable that names each host's instance group")
    .option('--no-var', 'use no variable')
    .option('--default <groups...>', 'for hosts that name none, in order of preference')
    .option('--no-default', 'run their jobs on this machine')
    .action(perform(set))
  command
    .command('assign <cluster> <hosts...>')
    .description('give hosts an instance group of their own')
    .option('--group <name>', 'the instance group')
    .option('--no-group', 'leave it to the cluster again')
    .action(perform(assign))
}
