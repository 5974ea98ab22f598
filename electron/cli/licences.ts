import type { Command } from 'commander'
import { pendingLicences, type Licence, type LicenceScope } from '../../shared/contract/licences.ts'
import { Refusal } from '../../shared/problem.ts'
import type { Terminal } from './terminal.ts'

export interface LicenceOptions {
  acceptLicence?: boolean
}

export function acceptingLicences(command: Command): Command {
  return command.option('--accept-licence', 'accept the licences that this needs; without it they are printed')
}

export function describeLicence({ type, displayName, accepted, text }: Licence): string {
  return `Licence of the ${type} ${displayName} (${accepted ? 'accepted' : 'not accepted yet'}):\n\n${text.trimEnd()}\n`
}

/** Accepts the licences that are still open if the operator said so, and otherwise prints them and refuses. */
export async function settleLicences(
  { call, note }: Terminal,
  bundleId: number,
  scope: LicenceScope,
  { acceptLicence }: LicenceOptions,
): Promise<void> {
  const pending = pendingLicences(await call('licences.list', { bundleId }), scope)
  if (pending.length === 0) return
  if (!acceptLicence) {
    note(pending.map(describeLicence).join('\n'))
    throw new Refusal('invalid', 'A licence must be accepted first. Read it above, then add --accept-licence.')
  }
  await call('licences.accept', { bundleId, hashes: pending.map(({ sha256 }) => sha256) })
}
