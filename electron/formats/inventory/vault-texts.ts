import { createHash } from 'node:crypto'
import { Refusal } from '../../../shared/problem.ts'
import { VAULT_ID } from '../../../shared/vault-names.ts'
import { decryptVault } from '../vault.ts'

const MOST_REMEMBERED = 50_000

/** Passwords by vault id. */
export type VaultPasswords = readonly { id: string; password: string }[]

/** Deriving a key takes milliseconds, and every step of a run opens the same values again. */
const opened = new Map<string, string | undefined>()

/** Text of format 1.1 carries no id, and Ansible calls that `default`. */
export function vaultIdOf(vaultText: string): string {
  const label = /^\s*\$ANSIBLE_VAULT;1\.2;AES256;(.+)/.exec(vaultText)?.[1]?.trim()
  return label && VAULT_ID.test(label) ? label : 'default'
}

/** The plain text, if the password fits. Ansible trims a password, so this does too. */
export function openVault(vaultText: string, password: string): string | undefined {
  const key = createHash('sha256')
    .update(JSON.stringify([vaultText, password]))
    .digest('base64')
  if (opened.size >= MOST_REMEMBERED) opened.clear()
  if (!opened.has(key)) {
    try {
      opened.set(key, decryptVault(vaultText, password.trim()))
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      opened.set(key, undefined)
    }
  }
  return opened.get(key)
}

/** Like Ansible, tries every password whatever its id. */
export function openWithAny(vaultText: string, passwords: VaultPasswords): string | undefined {
  const fitting = passwords.find(({ password }) => openVault(vaultText, password) !== undefined)
  return fitting && openVault(vaultText, fitting.password)
}
