import { entriesOf, isMapping, keyText, kindOf, mappingOf, type Mapping, type Value } from '../../../shared/value.ts'
import type { Inventory } from './model.ts'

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

export function secretValuesOf({ hosts, groups, files }: Inventory): Value[] {
  return [
    ...[...groups, ...hosts].flatMap(({ vars }) => secretValuesIn(vars)),
    ...files.flatMap(({ vars, vaultText }) => secretValuesIn(vars, vaultText !== undefined)),
  ]
}

/** All that Ansible needs a vault password for. */
export function vaultTextsOf(inventory: Inventory): string[] {
  const values = secretValuesOf(inventory).filter((value) => kindOf(value) === 'vault')
  return [...new Set([...inventory.files.flatMap(({ vaultText }) => vaultText ?? []), ...values.map(keyText)])]
}
