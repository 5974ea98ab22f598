import type { Command } from 'commander'
import { launching, launchOrPreview, type LaunchOptions } from './launching.ts'
import { collect } from './options.ts'
import { perform, type Terminal } from './terminal.ts'
import { readVaultOptions, takingVaultPasswords, type VaultOptions } from './vault-options.ts'

interface ResumeOptions extends LaunchOptions, VaultOptions {
  skip?: string[]
  reason?: string
  failedHosts?: boolean
}

async function resume(terminal: Terminal, runId: number, options: ResumeOptions): Promise<void> {
  const { skip: steps = [], reason = '', failedHosts } = options
  const skip = steps.map((step) => ({ step, reason }))
  const vaultPasswords = await readVaultOptions(options)
  await launchOrPreview(terminal, { kind: 'resume', runId, skip, failedHosts, vaultPasswords }, options)
}

export function defineResume(command: Command): void {
  launching(takingVaultPasswords(command))
    .option('--skip <step>', 'pass over a step, by its id or title (repeatable)', collect)
    .option('--reason <text>', 'why the steps are skipped, for the record')
    .option('--failed-hosts', 'only on failed, unreachable and never-started hosts')
    .hook('preAction', () => {
      const { skip, reason } = command.opts<ResumeOptions>()
      if (Boolean(skip) !== Boolean(reason?.trim())) command.error('error: give --skip and --reason together')
    })
    .action(perform(resume))
}
