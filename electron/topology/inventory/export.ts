import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { dirname, isAbsolute, join } from 'node:path'
import { Refusal, messageOf } from '../../../shared/problem.ts'
import { VAULT_FIELD } from '../../../shared/vault-names.ts'
import type { GivenVaultPasswords } from '../../../shared/vault.ts'
import { pathOfFile } from '../../formats/inventory/model.ts'
import { openVault, vaultIdOf, type VaultPasswords } from '../../formats/inventory/vault-texts.ts'
import { fileText, inventoryDocument, withOneFolder } from '../../formats/inventory/write.ts'
import { encryptVault } from '../../formats/vault.ts'
import { writeYaml } from '../../formats/yaml/write.ts'
import type { Store } from '../../store/store.ts'
import { loadInventory } from './stored.ts'
import { knownPasswords } from './vaults.ts'

/** Encrypts under the password and id of `model`. */
function encryptLike(model: string, text: string, passwords: VaultPasswords): string {
  const id = vaultIdOf(model)
  const fitting = passwords.find(({ password }) => openVault(model, password) !== undefined)
  if (fitting) return encryptVault(text, fitting.password.trim(), id === 'default' ? undefined : id)
  throw new Refusal('invalid', 'Part of this inventory was encrypted, and is only exported encrypted.', [
    { field: VAULT_FIELD + id, message: `Give the password of the vault "${id}".` },
  ])
}

function writeFolder(folder: string, files: [path: string, text: string][]): void {
  if (!isAbsolute(folder)) throw new Refusal('invalid', 'Give the full path of the folder.')
  try {
    if (existsSync(folder) && readdirSync(folder).some((name) => !name.startsWith('.'))) {
      throw new Error('it is not empty. Choose a new or empty folder')
    }
    for (const [path, text] of files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true, mode: 0o700 })
      writeFileSync(join(folder, path), text, { mode: 0o600, flag: 'wx' })
    }
  } catch (error) {
    throw new Refusal('invalid', `The inventory cannot be exported to ${folder}: ${messageOf(error)}.`)
  }
}

/** Writes `hosts.yml` with `group_vars/` and `host_vars/`, readable by their owner alone. Returns the number of files. */
export function exportInventory(store: Store, clusterId: number, folder: string, given: GivenVaultPasswords): number {
  const inventory = withOneFolder(loadInventory(store, clusterId).inventory)
  const hosts = writeYaml(inventoryDocument(inventory))
  const { vaultText } = inventory
  const files = inventory.files.map((file): [string, string] => [pathOfFile(file), fileText(file)])
  files.push(['hosts.yml', vaultText ? encryptLike(vaultText, hosts, knownPasswords(store, clusterId, given)) : hosts])
  writeFolder(folder, files)
  return files.length
}
