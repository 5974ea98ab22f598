import { isSecretName } from '../formats/inventory/secrets.ts'
import { readKeyValues } from '../formats/key-values.ts'
import { createMask } from './masking.ts'

// Extra variables as an operator types them after `-e`: `@FILE`, YAML or JSON, or `name=value` words.

const STRUCTURED = /^[{[]/
const MEMBER = /([\w.-]+)["']?\s*:\s*(?:"((?:\\.|[^"\\])*)"|'((?:''|[^'])*)'|([^,{}[\]]+))/g

function assignmentsIn(text: string): [name: string, value: string][] {
  if (!STRUCTURED.test(text)) return readKeyValues(text)
  return [...text.matchAll(MEMBER)].map(([, name, ...values]) => [name!, values.join('')])
}

/** The values whose names mark them as passwords. */
export function typedSecrets(text: string): string[] {
  return assignmentsIn(text).flatMap(([name, value]) => (isSecretName(name) ? value : []))
}

export function withoutSecrets(text: string): string {
  return createMask(typedSecrets(text))(text)
}

/** The content of a variables file that means the same. Undefined if the text names a file itself. */
export function asVariablesFile(text: string): string | undefined {
  if (text.startsWith('@')) return undefined
  return STRUCTURED.test(text) ? text : JSON.stringify(Object.fromEntries(readKeyValues(text)))
}
