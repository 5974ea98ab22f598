import type { Command } from 'commander'
import { findBundle } from '../find-bundle.ts'
import { describeLicence } from '../licences.ts'
import { perform, type Terminal } from '../terminal.ts'

async function show(terminal: Terminal, bundle: string, { accept }: { accept?: true }): Promise<void> {
  const { id: bundleId } = await findBundle(terminal.call, bundle)
  const hashes = (await terminal.call('licences.list', { bundleId })).map(({ sha256 }) => sha256)
  if (accept && hashes.length > 0) await terminal.call('licences.accept', { bundleId, hashes })
  const licences = await terminal.call('licences.list', { bundleId })
  terminal.print({ licences }, licences.map(describeLicence).join('\n') || `${bundle} has no licence to accept.`)
}

export function define(command: Command): void {
  command
    .description("print or accept a bundle's licences")
    .argument('<bundle>', 'as NAME or NAME@VERSION')
    .option('--accept', 'accept them all')
    .action(perform(show))
}
