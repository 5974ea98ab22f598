import type { Command } from 'commander'
import { LOCAL } from '../../../shared/nodes.ts'
import { wholeNumber } from '../options.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

interface GroupOptions {
  nodes?: string[]
  maxJobs?: number
  maxForks?: number
}

const limitOf = (given: number | undefined): number | null | undefined => (given === 0 ? null : given)

async function printGroups(terminal: Terminal, only?: string): Promise<void> {
  const groups = (await terminal.call('instanceGroups.list', {})).filter(({ name }) => name === (only ?? name))
  terminal.print({ groups }, () =>
    table(groups, {
      group: ({ name }) => name,
      nodes: ({ name, nodes }) => (name === LOCAL ? 'this machine' : nodes.join(', ')),
      ready: ({ name, healthyNodes }) => (name === LOCAL ? null : healthyNodes),
      forks: ({ used, capacity }) => `${used} of ${capacity}`,
      jobs: ({ jobs, maxJobs }) => (maxJobs === null ? jobs.length : `${jobs.length} of ${maxJobs}`),
    }),
  )
}

function defineSaving(command: Command, method: 'instanceGroups.create' | 'instanceGroups.change'): void {
  command
    .option('--nodes <names...>', 'all of its nodes')
    .option('--max-jobs <count>', 'the most jobs at a time; 0 is no limit', wholeNumber)
    .option('--max-forks <count>', 'the most forks at a time; 0 is no limit', wholeNumber)
    .action(
      perform(async (terminal, name: string, { nodes, maxJobs, maxForks }: GroupOptions) => {
        await terminal.call(method, { name, nodes, maxJobs: limitOf(maxJobs), maxForks: limitOf(maxForks) })
        await printGroups(terminal, name)
      }),
    )
}

export function define(command: Command): void {
  command.description('group execution nodes under the names that jobs are routed to')
  command
    .command('list')
    .description('show nodes, capacity and running jobs')
    .action(perform((terminal) => printGroups(terminal)))
  defineSaving(command.command('create <name>').description('create a group'), 'instanceGroups.create')
  defineSaving(command.command('set <name>').description('change the settings that are named'), 'instanceGroups.change')
  command
    .command('delete <name>')
    .description('delete a group; jobs that wait for it fail')
    .action(
      perform(async (terminal, name: string) =>
        terminal.print(await terminal.call('instanceGroups.delete', { name }), `Deleted ${name}.`),
      ),
    )
}
