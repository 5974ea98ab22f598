import type { Command } from 'commander'
import { resolve } from 'node:path'
import { Refusal } from '../../../shared/problem.ts'
import { counted } from '../../../shared/words.ts'
import { wholeNumber } from '../options.ts'
import { readSecrets } from '../read-secret.ts'
import { perform, type Terminal } from '../terminal.ts'

async function create(terminal: Terminal, file: string): Promise<void> {
  const [passphrase = '', repeated = passphrase] = await readSecrets(
    process.stdin.isTTY ? ['Passphrase', 'Repeat it'] : ['Passphrase'],
  )
  if (passphrase !== repeated) throw new Refusal('invalid', 'The two passphrases differ.')
  const { bytes } = await terminal.call('backups.create', { path: resolve(file), passphrase })
  terminal.print(
    { path: resolve(file), bytes },
    `Wrote ${file} (${counted(bytes, 'byte')}). It cannot be restored without the passphrase.`,
  )
}

async function restore(terminal: Terminal, file: string): Promise<void> {
  const [passphrase = ''] = await readSecrets(['Passphrase'])
  await terminal.call('backups.restore', { path: resolve(file), passphrase })
  await terminal.call('access.whoAmI', {})
  terminal.print({}, `Restored ${file}. What it replaced is in ${terminal.dataDir}/backups.`)
}

async function keepLogs(terminal: Terminal, days: number | null): Promise<void> {
  const { pruned } = await terminal.call('logs.setRetention', { days })
  terminal.print(
    { days, pruned },
    days === null
      ? 'Logs are kept for ever.'
      : `Logs are kept for ${counted(days, 'day')}; those of ${counted(pruned, 'run')} were pruned.`,
  )
}

export function define(backup: Command): void {
  backup.description('back up and restore the console, and prune old logs')
  backup
    .command('create')
    .description('write a backup; the passphrase is read from standard input')
    .argument('<file>')
    .action(perform(create))
  backup
    .command('restore')
    .description("replace the console's data with a backup")
    .argument('<file>')
    .action(perform(restore))
  backup
    .command('keep-logs')
    .description('prune older logs, now and from now on')
    .argument('<days>', 'a number, or "all"')
    .action(perform((terminal, days: string) => keepLogs(terminal, days === 'all' ? null : wholeNumber(days))))
}
