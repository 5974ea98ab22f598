import type { Parameter } from '../../../shared/parameters.ts'
import { TEMPLATE_MARKS } from '../../../shared/template-marks.ts'
import { entriesOf, isMapping, keyText, kindOf, mappingOf, unsafe, wrappedText } from '../../../shared/value.ts'
import type { Mapping, Value, ValueKind } from '../../../shared/value.ts'

const WRAPPED_NUMBERS: Partial<Record<ValueKind, RegExp>> = {
  integer: /^-?[1-9]\d*$/,
  float: /^(?:-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]\d+)?|-?inf|nan)$/,
}

function stringsIn(subject: Value): string[] {
  if (typeof subject === 'string') return [subject]
  if (Array.isArray(subject)) return subject.flatMap(stringsIn)
  return isMapping(subject) ? entriesOf(subject).flatMap(stringsIn) : []
}

/** Whether a string would be read as a template although the bundle's author did not write it. */
function isForeignTemplate({ default: fallback, options = [], source }: Parameter, text: string): boolean {
  if (!TEMPLATE_MARKS.test(text)) return false
  const offered = source?.type === 'inline' ? source.values : options.map((option) => option.value)
  return !stringsIn([fallback, offered]).includes(text)
}

/** For text that is no parameter's value, such as a state that a playbook has set. */
export function literal(text: string): Value {
  return TEMPLATE_MARKS.test(text) ? unsafe(text) : text
}

/** Marks each string, at any depth, that Ansible must take literally. */
export function keepAsText(parameter: Parameter, subject: Value): Value {
  if (typeof subject === 'string') {
    return parameter.unsafe || isForeignTemplate(parameter, subject) ? unsafe(subject) : subject
  }
  if (Array.isArray(subject)) return subject.map((item) => keepAsText(parameter, item))
  if (!isMapping(subject)) return subject
  return mappingOf(entriesOf(subject).map(([key, item]) => [key, keepAsText(parameter, item)]))
}

/** What could not reach Ansible as mere data: JSON has no way to mark a key as literal, or to quote a number. */
export function checkStaysData(parameter: Parameter, subject: Value): string[] {
  if (typeof subject !== 'object' || subject === null) return []
  if (Array.isArray(subject)) return subject.flatMap((item) => checkStaysData(parameter, item))
  const kind = kindOf(subject)
  if (kind !== 'mapping') {
    return WRAPPED_NUMBERS[kind]?.test(wrappedText(subject)) === false ? ['A number is malformed.'] : []
  }
  if (!hasWellFormedEntries(subject)) return ['The key "__map" is reserved.']
  return entriesOf(subject).flatMap(
    ([key, item]) => checkKey(parameter, keyText(key)) ?? checkStaysData(parameter, item),
  )
}

function checkKey(parameter: Parameter, key: string): string | undefined {
  if (key.startsWith('__ansible_')) return 'Ansible reserves keys that start with "__ansible_".'
  if (isForeignTemplate(parameter, key))
    return 'A key cannot hold {{, {% or {#, since Ansible could run it as a template.'
  return undefined
}

function hasWellFormedEntries(subject: Mapping): boolean {
  return entriesOf(subject).every((entry: unknown) => Array.isArray(entry) && entry.length === 2)
}
