import type { Command } from 'commander'
import { DEFAULT_REBOOT_SETTINGS as DEFAULTS } from '../../shared/reboot.ts'
import { findCluster, findHosts } from './find-object.ts'
import { launching, launchOrPreview, type LaunchOptions } from './launching.ts'
import { wholeNumber } from './options.ts'
import { perform, type Terminal } from './terminal.ts'
import { readVaultOptions, takingVaultPasswords, type VaultOptions } from './vault-options.ts'

interface RebootOptions extends LaunchOptions, VaultOptions {
  cluster?: string
  timeout: number
  batchSize?: number
  maxFailures: number
  healthCommand?: string
  healthTimeout: number
}

async function reboot(terminal: Terminal, names: string[], options: RebootOptions): Promise<void> {
  const { cluster, timeout, batchSize = null, maxFailures, healthCommand = null, healthTimeout } = options
  const clusterId = cluster === undefined ? undefined : (await findCluster(terminal.call, cluster)).id
  const hosts = await findHosts(terminal.call, names, clusterId, 'machine')
  const settings = { timeoutSeconds: timeout, batchSize, maxFailures, healthCommand, healthSeconds: healthTimeout }
  const vaultPasswords = await readVaultOptions(options)
  const hostIds = hosts.map(({ id }) => id)
  await launchOrPreview(terminal, { kind: 'reboot', hostIds, vaultPasswords, ...settings }, options)
}

export function defineReboot(command: Command): void {
  takingVaultPasswords(launching(command))
    .option('--timeout <seconds>', 'how long each batch may take', wholeNumber, DEFAULTS.timeoutSeconds)
    .option('--batch-size <hosts>', 'how many go down together (default: all)', wholeNumber)
    .option(
      '--max-failures <hosts>',
      'how many may fail before further batches are held back',
      wholeNumber,
      DEFAULTS.maxFailures,
    )
    .option('--health-command <command>', 'a shell command that must pass on each host that is back')
    .option('--health-timeout <seconds>', 'how long that command is tried again', wholeNumber, DEFAULTS.healthSeconds)
    .action(perform(reboot))
}
