import type { Command } from 'commander'
import { wholeNumber } from '../options.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

async function list(terminal: Terminal): Promise<void> {
  const tokens = await terminal.call('tokens.list', {})
  const expires = ({ expiresAt }: (typeof tokens)[number]): string =>
    expiresAt ? new Date(expiresAt).toISOString() : 'never'
  terminal.print({ tokens }, () =>
    table(tokens, { id: ({ id }) => id, name: ({ name }) => name, expires }, 'You have no API token.'),
  )
}

async function create(terminal: Terminal, name: string, { days }: { days?: number }): Promise<void> {
  const { token } = await terminal.call('tokens.create', { name, days })
  terminal.print({ token }, token)
}

async function revoke(terminal: Terminal, tokenId: number): Promise<void> {
  terminal.print(await terminal.call('tokens.revoke', { tokenId }), `Revoked token ${tokenId}.`)
}

export function define(token: Command): void {
  token.description('manage your API tokens, for WINDLASS_TOKEN')
  token.command('list').description('list them').action(perform(list))
  token
    .command('create')
    .description('make one and print it, once')
    .argument('<name>')
    .option('--days <days>', 'how long it lasts', wholeNumber)
    .action(perform(create))
  token
    .command('revoke')
    .description('revoke one')
    .argument('<id>', 'its id in the list', wholeNumber)
    .action(perform(revoke))
}
