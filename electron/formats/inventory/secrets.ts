import { entriesOf, isMapping, keyText, kindOf, mappingOf, type Mapping, type Value } from '../../../shared/value.ts'
import type { Inventory } from './model.ts'
import { openWithAny, type VaultPasswords } from './vault-texts.ts'

const SECRET_NAME =
  /pass(?:word|wd|phrase)|secret|credential|(?:^|[\W_])(?:pass|pwd?|token)(?:$|[\W_])|(?:api|access|private)[-_.]?key/i
const NAMES_SOMETHING_ELSE = /[\W_](?:file|path|dir|url|name|length|enabled|policy|ttl|timeout)$/i
const ONLY_A_REFERENCE = /^\{\{\s*[a-z_][\w.]*\s*\}\}$/i

/** Whether the value of a variable or key of this name is taken for a password. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name) && !NAMES_SOMETHING_ELSE.test(name)
}

/** Replaces each scalar. It is `secret` if it is vault text, or a telling value at or below a password's name. */
export function mapScalars(
  subject: Value,
  replace: (scalar: Value, secret: boolean) => Value,
  inSecret = false,
): Value {
  if (Array.isArray(subject)) return subject.map((item) => mapScalars(item, replace, inSecret))
  if (isMapping(subject)) {
    return mappingOf(
      entriesOf(subject).map(([key, item]) => [key, mapScalars(item, replace, inSecret || isSecretName(keyText(key)))]),
    )
  }
  const scalar: Value = subject
  const telling =
    typeof scalar === 'string'
      ? scalar !== '' && !ONLY_A_REFERENCE.test(scalar)
      : typeof scalar !== 'boolean' && scalar !== null
  return replace(scalar, kindOf(scalar) === 'vault' || (inSecret && telling))
}

/** The passwords and vault values, or every value if the variables were wholly encrypted. */
export function secretValuesIn(vars: Mapping, encrypted = false): Value[] {
  const found: Value[] = []
  mapScalars(vars, (scalar, secret) => (secret ? found.push(scalar) : null), encrypted)
  return found
}

/** Masking a login's address, user or method would leave nothing of SSH's messages. */
function apartFromLogin(vars: Mapping): Mapping {
  return mappingOf(entriesOf(vars).filter(([name]) => !keyText(name).startsWith('ansible_')))
}

export function secretValuesOf({ hosts, groups, files, vaultText: ofSource }: Inventory): Value[] {
  const inline = [...groups, ...hosts].map(({ vars }) => vars)
  return [
    ...inline.flatMap((vars) => secretValuesIn(vars)),
    ...(ofSource ? inline.flatMap((vars) => secretValuesIn(apartFromLogin(vars), true)) : []),
    ...files.flatMap(({ vars, vaultText }) => secretValuesIn(vars, vaultText !== undefined)),
  ]
}

/** What to mask in a log: the values as a play would print them, and the passwords. */
export function secretTexts(secrets: Value[], passwords: VaultPasswords): string[] {
  // A small number, such as that of `password_max_days`, would blank out counts all over the log.
  const values = secrets.filter((value) => typeof value !== 'number' || Math.abs(value) >= 1000)
  const texts = values.flatMap((value) =>
    kindOf(value) === 'vault' ? (openWithAny(keyText(value), passwords) ?? []) : keyText(value),
  )
  return [...new Set([...texts, ...passwords.map(({ password }) => password)])]
}

/** All that Ansible needs a vault password for. */
export function vaultTextsOf(inventory: Inventory): string[] {
  const values = secretValuesOf(inventory).filter((value) => kindOf(value) === 'vault')
  return [...new Set([...inventory.files.flatMap(({ vaultText }) => vaultText ?? []), ...values.map(keyText)])]
}
