import { Refusal } from '../../shared/problem.ts'
import { isMapping } from '../../shared/value.ts'
import { isSecretName, secretTexts, secretValuesIn } from '../formats/inventory/secrets.ts'
import { readData } from '../formats/inventory/source-file.ts'
import { readKeyValues } from '../formats/key-values.ts'
import { createMask } from './masking.ts'

// Extra variables as an operator types them after `-e`: `@FILE`, YAML or JSON, or `name=value` words.

const STRUCTURED = /^[{[]/
const MEMBER = /([\w.-]+)["']?\s*:\s*(?:"((?:\\.|[^"\\])*)"|'((?:''|[^'])*)'|([^,{}[\]]+))/g

function secretsAmong(assignments: [name: string, value: string][]): string[] {
  return assignments.flatMap(([name, value]) => (isSecretName(name) ? value : []))
}

function secretsInData(text: string): string[] {
  try {
    const { value } = readData(text, 'Extra variables')
    return isMapping(value) ? secretTexts(secretValuesIn(value), []) : []
  } catch (error) {
    if (error instanceof Refusal) return []
    throw error
  }
}

/** The values whose names mark them as passwords: as a play gets them, and as they are spelled, be the text malformed. */
export function typedSecrets(text: string): string[] {
  if (!STRUCTURED.test(text)) return secretsAmong(readKeyValues(text))
  const spelled = secretsAmong([...text.matchAll(MEMBER)].map(([, name, ...values]) => [name!, values.join('')]))
  return [...secretsInData(text), ...spelled]
}

export function withoutSecrets(text: string): string {
  return createMask(typedSecrets(text))(text)
}

/** The content of a variables file that means the same. Undefined if the text names a file itself. */
export function asVariablesFile(text: string): string | undefined {
  if (text.startsWith('@')) return undefined
  return STRUCTURED.test(text) ? text : JSON.stringify(Object.fromEntries(readKeyValues(text)))
}
