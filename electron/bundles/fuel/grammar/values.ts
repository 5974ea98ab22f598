import { numberOf } from '../../../../shared/value.ts'
import type { Field } from '../../adcm/grammar/field.ts'

export function readInteger(field: Field): number | undefined {
  const value = field.ofKind('integer')
  return value === undefined ? undefined : numberOf(value)
}

export function readCount(field: Field): number | undefined {
  const count = readInteger(field)
  return count !== undefined && count < 0 ? field.report('The value is negative.', 'Write 0 or more.') : count
}

/** `shape` says in words what the pattern allows. */
export function readMatching(field: Field, pattern: RegExp, shape: string): string | undefined {
  const text = field.text()
  return text === undefined || pattern.test(text) ? text : field.report(`"${text}" is not allowed here.`, shape)
}

export function readId(field: Field): string | undefined {
  return readMatching(field, /^[\w-]+$/, 'Use only Latin letters, digits, "-" and "_".')
}

export function readWords(field: Field): string {
  return (field.value === '' ? field.report('The text is empty.', 'Give it a value.') : field.text()) ?? ''
}

/** The items of a list that are mappings. The others are reported. */
export function records(field: Field): Field[] {
  return field.items().filter((item) => item.mapping())
}

export function nonEmpty(field: Field): Field {
  if (Array.isArray(field.value) && field.blank) field.report('The list is empty.', 'Add an item, or remove the list.')
  return field
}
