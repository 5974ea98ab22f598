import { randomBytes } from 'node:crypto'
import type { Mapping } from '../../shared/value.ts'
import { createVault } from '../formats/vault.ts'

/** Every job is given this password. It lives in memory only, so files that outlast a crash cannot be read. */
export const consoleVault = createVault('windlass', randomBytes(32).toString('hex'))

/** A secret as an inventory or extra variable. List the text in the job's `secrets` too, to have it masked. */
export function vaulted(text: string): Mapping {
  return { __ansible_vault: consoleVault.encrypt(text) }
}
