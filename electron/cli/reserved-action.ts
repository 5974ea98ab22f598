import type { ReservedPurpose } from '../../shared/contract/actions.ts'
import { launchOrPreview } from './launching.ts'
import type { Terminal } from './terminal.ts'

/** Runs and follows the bundle's action for a change, and says whether it has one. */
export async function runReserved(terminal: Terminal, objectId: number, purpose: ReservedPurpose): Promise<boolean> {
  const reserved = await terminal.call('actions.reserved', { objectId, purpose })
  if (!reserved) return false
  const address = { objectId, ownerId: reserved.owner.id, action: reserved.name }
  await launchOrPreview(terminal, { kind: 'action', ...address, verbose: false, blocking: true }, {})
  return true
}
