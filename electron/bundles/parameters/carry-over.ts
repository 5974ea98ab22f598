import { defaultOf, fieldsOf, holdsValue, isChosen, storedFields, valueOf } from '../../../shared/form-fields.ts'
import type { Field, FlatValues } from '../../../shared/form-fields.ts'
import { isEmpty, isSecret, type Parameter, type ValueFate } from '../../../shared/parameters.ts'
import { sameValue, type Value } from '../../../shared/value.ts'
import { checkValue } from './check-value.ts'

export interface CarriedValues {
  values: FlatValues
  /** Every value that does not simply stay as it is. */
  fates: ValueFate[]
}

type Outcome = { value: Value; fate?: Omit<ValueFate, 'path'> }

/** Moves values to a changed list of parameters: what the operator set stays, and the rest follows the new defaults. */
export function carryOver(from: readonly Parameter[], to: readonly Parameter[], stored: FlatValues): CarriedValues {
  const before = new Map(storedFields(from, stored).map((field) => [field.path, field]))
  const edited = editedPaths([...before.values()], stored)
  const values = new Map<string, Value>()
  const fates: ValueFate[] = []
  for (const field of fieldsOf(to)) {
    if (!holdsValue(field) || !isChosen(field, values)) continue
    const old = before.get(field.path)
    const { value, fate } = old
      ? carry(old.parameter, field.parameter, valueOf(old, stored), edited.has(field.path))
      : takeDefault(field.parameter, 'added', false, 'It is new and takes its default.')
    values.set(field.path, value)
    if (fate) fates.push({ path: field.path, ...fate })
  }
  for (const path of before.keys()) {
    if (values.has(path)) continue
    const lost = edited.has(path)
    const message = lost ? 'It is gone, and so is the value that was set.' : 'It is gone.'
    fates.push({ path, fate: 'removed', lost, message })
  }
  return { values, fates }
}

/** A choice counts as the operator's when a value under it is, or a new default choice would take that value away. */
function editedPaths(fields: readonly Field[], stored: FlatValues): Set<string> {
  const edited = new Set<string>()
  for (const field of fields) {
    if (sameValue(valueOf(field, stored), defaultOf(field.parameter))) continue
    edited.add(field.path)
    for (let group = field.parent; group; group = group.parent) {
      if (group.parameter.type === 'selection_group') edited.add(group.path)
    }
  }
  return edited
}

function carry(old: Parameter, next: Parameter, value: Value, edited: boolean): Outcome {
  if (old.type === 'group' && next.type === 'group') return { value }
  if (isSecret(old) && !isSecret(next) && !isEmpty(old, value)) {
    return takeDefault(next, 'reset', edited, 'It is no longer a secret, so its value is dropped rather than shown.')
  }
  if (!edited && defaultOf(next) !== null && !sameValue(value, defaultOf(next))) {
    return takeDefault(next, 'new-default', false, 'It was at its default and takes the new one.')
  }
  const [fault] = checkValue({ ...next, required: false }, value)
  if (fault === undefined) return { value }
  if (edited && old.type === next.type && next.type !== 'selection_group') {
    return { value, fate: { fate: 'invalid', lost: false, message: `It is kept but must be corrected. ${fault}` } }
  }
  return takeDefault(next, 'reset', edited, `Its value no longer fits, so it takes its default. ${fault}`)
}

function takeDefault(parameter: Parameter, fate: ValueFate['fate'], lost: boolean, message: string): Outcome {
  return { value: defaultOf(parameter), fate: { fate, lost, message } }
}
