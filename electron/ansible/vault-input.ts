import type { VaultPasswords } from '../formats/inventory/vault-texts.ts'
import { resourcePath } from '../platform/installation.ts'

/** Has Ansible ask a helper for each password, which reads it from the standard input that `vaultInput` gives. */
export function vaultArguments(vaults: VaultPasswords): string[] {
  return vaults.map(({ id }) => `--vault-id=${id}@${resourcePath('ansible', 'helpers', 'next-password')}`)
}

export function vaultInput(vaults: VaultPasswords): string {
  return vaults.map(({ password }) => `${password.trim().replaceAll('\\', '\\\\').replaceAll('\n', '\\n')}\n`).join('')
}
