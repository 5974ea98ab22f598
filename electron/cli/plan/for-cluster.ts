import type { Selection } from '../../../shared/tdp.ts'
import { findCluster } from '../find-object.ts'
import { launchOrPreview, type LaunchOptions } from '../launching.ts'
import type { Terminal } from '../terminal.ts'
import { readVaultOptions, type VaultOptions } from '../vault-options.ts'
import { printRows } from './rows.ts'

export interface ClusterOptions extends LaunchOptions, VaultOptions {
  run?: boolean
  serial?: boolean
  restartTogether?: boolean
}

export async function planForCluster(
  terminal: Terminal,
  name: string,
  selection: Selection,
  options: ClusterOptions,
): Promise<void> {
  const { id: clusterId } = await findCluster(terminal.call, name)
  const { run, preview, serial, restartTogether } = options
  if (run || preview) {
    const vaultPasswords = await readVaultOptions(options)
    return launchOrPreview(
      terminal,
      { kind: 'operations', clusterId, selection, serial, restartTogether, vaultPasswords },
      options,
    )
  }
  const { operations, warnings } = await terminal.call('tdp.rows', { clusterId, selection })
  printRows(terminal, operations, warnings)
}
