import { isUtf8 } from 'node:buffer'
import { readFileSync, statSync } from 'node:fs'
import { Refusal, messageOf } from '../../../shared/problem.ts'
import { parseJson } from '../../../shared/value-text.ts'
import { VAULT_FIELD } from '../../../shared/vault-names.ts'
import { isVaultText } from '../vault.ts'
import { readYaml, type YamlDocument } from '../yaml/read.ts'
import { refuse } from './builder.ts'
import { openWithAny, vaultIdOf, type VaultPasswords } from './vault-texts.ts'

const MOST_BYTES = 20_000_000
export const YAML_EXTENSIONS = ['', '.yml', '.yaml', '.json']

/** Turns what the file system refuses into a problem for the operator. */
export function onDisk<T>(work: () => T): T {
  try {
    return work()
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    if (code === 'ENOENT') refuse('There is no such file or folder.', 'Check the path.')
    if (error instanceof Refusal || !code) throw error
    return refuse(`It cannot be read: ${messageOf(error)}.`)
  }
}

/** The text of a file, decrypted if it is wholly encrypted. */
export function readSourceFile(path: string, passwords: VaultPasswords): { text: string; vaultText?: string } {
  const stats = onDisk(() => statSync(path))
  if (!stats.isFile()) refuse('This is not a regular file.')
  if (stats.size > MOST_BYTES) refuse(`The file is larger than ${MOST_BYTES / 1e6} MB.`, 'Split it into several files.')
  const bytes = onDisk(() => readFileSync(path))
  if (!isUtf8(bytes) || bytes.includes(0)) refuse('The file is not UTF-8 text.', 'Save it as UTF-8.')
  const stored = new TextDecoder().decode(bytes)
  if (!isVaultText(stored)) return { text: stored }
  const text = openWithAny(stored, passwords)
  if (text !== undefined) return { text, vaultText: stored }
  const id = vaultIdOf(stored)
  const message = `The file is encrypted${passwords.length > 0 ? ', and no vault password given opens it' : ''}.`
  throw new Refusal('invalid', message, [
    { field: VAULT_FIELD + id, message, remedy: `Give the password of the vault "${id}".` },
  ])
}

/** Ansible tries JSON first, under which `1e3` is a number and `__ansible_vault` a tag. */
export function readData(text: string, file: string): YamlDocument {
  let yaml: YamlDocument | undefined
  const asYaml = (): YamlDocument => (yaml ??= readYaml(text, { file, dialect: 'ansible' }))
  if (!/^\s*\{/.test(text)) return asYaml()
  try {
    return { value: parseJson(text), lineOf: (path) => asYaml().lineOf(path) }
  } catch {
    return asYaml()
  }
}
