import type { Command } from 'commander'
import { counted } from '../../../shared/words.ts'
import { wholeNumber } from '../options.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

function section<Item>(
  heading: string,
  { items, total }: { items: Item[]; total: number },
  columns: Record<string, (item: Item) => string | number | null>,
): string[] {
  const more = total > items.length ? `\n… and ${total - items.length} more` : ''
  return total === 0 ? [] : [`${heading} (${total})\n${table(items, columns)}${more}`]
}

async function show(terminal: Terminal, { limit }: { limit: number }): Promise<void> {
  const runs = await terminal.call('attention.runs', { limit })
  const estate = await terminal.call('attention.estate', { limit })
  const runsSection = (heading: string, some: typeof runs.failed, verb: string): string[] =>
    section(heading, some, {
      run: ({ title }) => title,
      cluster: ({ clusterName }) => clusterName,
      status: ({ status }) => status,
      next: ({ id }) => `windlass run ${verb} ${id}`,
    })
  const sections = [
    ...runsSection('Failed runs', runs.failed, 'show'),
    ...section('Unreachable hosts', estate.unreachable, {
      host: ({ host }) => host.name,
      cluster: ({ clusterName }) => clusterName,
      next: ({ host }) => `windlass host gather id=${host.id}`,
    }),
    ...section('Issues', estate.issues, {
      cluster: ({ clusterName }) => clusterName,
      object: ({ owner }) => owner.name,
      issue: ({ reason }) => reason,
    }),
    ...section('Stale components', estate.stale, {
      cluster: ({ cluster }) => cluster.name,
      stale: ({ count }) => counted(count, 'component'),
      next: ({ cluster }) => `windlass status apply -c '${cluster.name}'`,
    }),
    ...runsSection('Under way', runs.active, 'follow'),
  ]
  terminal.print({ ...runs, ...estate }, sections.join('\n\n') || 'Nothing needs attention.')
}

async function dismiss(terminal: Terminal, runId: number): Promise<void> {
  await terminal.call('attention.dismiss', { runId })
  terminal.print({ runId }, `Run ${runId} is no longer listed.`)
}

export function define(command: Command): void {
  command
    .description('show what needs attention across clusters')
    .option('--limit <count>', 'the most to list of each kind', wholeNumber, 20)
    .action(perform(show))
  command
    .command('dismiss')
    .argument('<run>', "the run's number", wholeNumber)
    .description('stop listing a failed run')
    .action(perform(dismiss))
}
