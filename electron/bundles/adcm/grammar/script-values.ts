import type { ValueChange } from '../../../../shared/parameters.ts'
import { keyText } from '../../../../shared/value.ts'
import type { ObjectTarget } from '../script-params.ts'
import type { Field } from './field.ts'

// What the params of several internal scripts are made of.

/** A template hands over an operator's text as `unsafe` where it looks like Jinja. To a script it is just text. */
export function readText(field: Field): string | undefined {
  const text = field.ofKind('string', 'unsafe')
  return text === undefined ? undefined : keyText(text)
}

/** A mistyped variable renders as nothing, which must never pass for a name that was left out. */
export function readFilledName(field: Field): string | undefined {
  const name = readText(field)
  if (field.value !== null && name?.trim() !== '') return name
  return field.report('The name is empty.', 'Give a name. In a template, check the spelling of the variable.')
}

/** Whether there are params at all. */
export function hasParams(params: Field): boolean {
  if (!params.given) params.report('This script needs params.', 'Add "params".')
  return params.given
}

export function someItems(list: Field): Field[] {
  if (Array.isArray(list.value) && list.blank) list.report('The list is empty.', 'List at least one entry.')
  return list.items()
}

/** Reads each item, and reports those that `identify` finds to repeat an earlier one. */
export function readDistinct<Item>(
  items: readonly Field[],
  read: (item: Field) => Item | undefined,
  identify: (item: Item) => unknown,
  noun: string,
): Item[] {
  const seen = new Set<string>()
  return items.flatMap((field) => {
    const item = read(field)
    if (item === undefined) return []
    const identity = JSON.stringify(identify(item))
    if (seen.has(identity)) field.report(`This ${noun} is listed twice.`, 'Keep one entry for it.')
    seen.add(identity)
    return [item]
  })
}

export const NAME_KEYS = { cluster: [], service: ['service_name'], component: ['service_name', 'component_name'] }

export function readServiceNames(field: Field): { service?: string; component?: string } {
  return { service: readFilledName(field.get('service_name')), component: readFilledName(field.get('component_name')) }
}

/** The `type` or `operation` that decides which other keys a mapping takes. */
export function readVariant<Choice extends string>(
  field: Field,
  key: string,
  choices: readonly Choice[],
): Choice | undefined {
  return field.mapping() && field.need(key).oneOf(choices)
}

export function readObjectTarget(field: Field, types: readonly ObjectTarget['type'][]): ObjectTarget | undefined {
  const type = readVariant(field, 'type', types)
  if (!type) return undefined
  field.has(['type', ...{ ...NAME_KEYS, provider: [], host: [] }[type]])
  return type === 'service' || type === 'component' ? { type, ...readServiceNames(field) } : { type }
}

function readValueChange(field: Field): ValueChange | undefined {
  if (!field.has(['key'], ['value'])) return undefined
  const [key, { value }] = [readFilledName(field.get('key')), field.get('value')]
  if (value === undefined) return field.report('"value" is required.', 'Give it, or write null to clear the parameter.')
  return key === undefined ? undefined : { key, value }
}

export function readValueChanges(items: readonly Field[]): ValueChange[] {
  return readDistinct(items, readValueChange, ({ key }) => key, 'parameter')
}
