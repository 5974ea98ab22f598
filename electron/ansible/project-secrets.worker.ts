import { globSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { Refusal } from '../../shared/problem.ts'
import { isMapping } from '../../shared/value.ts'
import { secretTexts, secretValuesIn } from '../formats/inventory/secrets.ts'
import { readData } from '../formats/inventory/source-file.ts'
import { openWithAny, type VaultPasswords } from '../formats/inventory/vault-texts.ts'
import { isVaultText } from '../formats/vault.ts'
import { serveInWorker } from '../platform/worker.ts'

const MOST_BYTES = 2_000_000
const VAULT_TEXT = /\$ANSIBLE_VAULT;.*(?:\r?\n[ \t]*[\da-f]+[ \t]*$)+/gm

function textOf(path: string): string {
  try {
    const stats = statSync(path)
    return stats.isFile() && stats.size <= MOST_BYTES ? readFileSync(path, 'utf8') : ''
  } catch {
    return '' // Ansible cannot read it either.
  }
}

/** A variables file gives its values. Any other, such as a private key, is one secret. */
function secretsOfFile(plain: string, path: string, passwords: VaultPasswords): string[] {
  try {
    const { value } = readData(plain, path)
    if (isMapping(value)) return secretTexts(secretValuesIn(value, true), passwords)
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
  }
  return [plain]
}

/** What the passwords open of the encrypted files and values in these folders. */
export function projectSecrets({ folders, passwords }: { folders: string[]; passwords: VaultPasswords }): string[] {
  const paths = new Set(folders.flatMap((cwd) => globSync('**', { cwd }).map((path) => join(cwd, path))))
  return [...paths].flatMap((path) => {
    const text = textOf(path)
    const opened = (text.match(VAULT_TEXT) ?? []).flatMap((vaultText) => openWithAny(vaultText, passwords) ?? [])
    return isVaultText(text) ? opened.flatMap((plain) => secretsOfFile(plain, path, passwords)) : opened
  })
}

await serveInWorker(projectSecrets)
