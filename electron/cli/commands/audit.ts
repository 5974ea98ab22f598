import type { Command } from 'commander'
import { wholeNumber } from '../options.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

async function list(terminal: Terminal, { limit, before }: { limit: number; before?: number }): Promise<void> {
  const records = await terminal.call('audit.list', { limit, beforeId: before })
  terminal.print({ records }, () =>
    table(
      records,
      {
        id: ({ id }) => id,
        time: ({ at }) => new Date(at).toISOString(),
        operator: ({ operator }) => operator,
        action: ({ action }) => action,
        subject: ({ subject }) => subject,
        refusal: ({ refusal }) => refusal,
      },
      'Nothing has been recorded.',
    ),
  )
}

export function define(audit: Command): void {
  audit
    .description('list who changed or launched what, newest first')
    .option('--limit <count>', 'how many records', wholeNumber, 50)
    .option('--before <id>', 'only those older than this one', wholeNumber)
    .action(perform(list))
}
