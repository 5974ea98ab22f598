import { fieldsOf, isChosen, isSwitchedOff, storedFields, valueOf } from '../../../shared/form-fields.ts'
import type { Field, FlatValues } from '../../../shared/form-fields.ts'
import { isEmpty, unfinishedIn, type Parameter, type VariantSource } from '../../../shared/parameters.ts'
import { refuseIfAny, type Problem } from '../../../shared/problem.ts'
import { sameValue, type Value } from '../../../shared/value.ts'
import { checkValue } from './check-value.ts'
import { checkStaysData } from './operator-text.ts'
import { unmaskSecret } from './secrets.ts'

/** What a variant offers, given the values of the form that holds it. */
export type Candidates = (source: VariantSource, values: FlatValues) => string[]

export interface Form {
  parameters: readonly Parameter[]
  stored: FlatValues
  candidates: Candidates
  /** The object's state, where `read_only` and `writable` apply: not to launch forms, scripts or playbooks. */
  state?: string
}

export function isFrozen({ readOnly, writable }: Parameter, state: string | undefined): boolean {
  if (state === undefined) return false
  if (readOnly === 'any' || readOnly?.includes(state)) return true
  return Array.isArray(writable) && writable.length > 0 && !writable.includes(state)
}

/**
 * The form's values after the edits, or a refusal that lists every problem by field. With `reach` at `edited`, what
 * the edits leave alone is not checked, so that required values can be filled in one at a time.
 */
export function editForm(form: Form, edits: FlatValues, reach: 'all' | 'edited'): FlatValues {
  const fields = new Map(fieldsOf(form.parameters).map((field) => [field.path, field]))
  const values = new Map(form.stored)
  const problems: Problem[] = []
  for (const [path, submitted] of edits) {
    const field = fields.get(path)
    const faults = checkSubmitted(field, submitted, form.stored)
    if (field && faults.length === 0) values.set(path, unmaskSecret(field, submitted, form.stored))
    problems.push(...faults.map((message) => ({ field: path, message })))
  }
  const refused = new Set(problems.map(({ field }) => field))
  for (const [path, field] of fields) {
    const edited = edits.has(path)
    const due = edited || (reach === 'all' && field.parameter.type !== 'group' && isChosen(field, values))
    if (!due || refused.has(path)) continue
    problems.push(...checkField(form, field, values).map((message) => ({ field: path, message })))
  }
  refuseIfAny(problems, 'Some values are not valid.')
  return completeValues(form.parameters, values)
}

function checkSubmitted(field: Field | undefined, submitted: Value, stored: FlatValues): string[] {
  if (!field) return ['There is no such parameter.']
  if (JSON.stringify(submitted) === JSON.stringify(valueOf(field, stored))) return []
  const input = unfinishedIn(submitted)
  return input ? [input.__unfinished] : checkStaysData(field.parameter, submitted)
}

function checkField(form: Form, field: Field, values: FlatValues): string[] {
  const { parameter } = field
  const subject = valueOf(field, values)
  if (!isChosen(field, values)) return ['This belongs to an alternative that is not chosen.']
  if (isFrozen(parameter, form.state)) {
    // The operator cannot mend a read-only value, so a fault in it must not block the rest.
    return sameValue(subject, valueOf(field, form.stored)) ? [] : [`It is read-only in the state "${form.state}".`]
  }
  if (isSwitchedOff(field, values) && isEmpty(parameter, subject)) {
    return checkValue({ ...parameter, required: false, source: undefined }, subject)
  }
  return checkValue(parameter, subject, parameter.source && form.candidates(parameter.source, values))
}

/** Exactly the paths that the form stores, in its order, with defaults for those that `values` lacks. */
function completeValues(parameters: readonly Parameter[], values: FlatValues): Map<string, Value> {
  return new Map(storedFields(parameters, values).map((field) => [field.path, valueOf(field, values)]))
}

/** The paths of required values that are empty, outside groups that are switched off. */
export function missingValues(parameters: readonly Parameter[], values: FlatValues): string[] {
  return storedFields(parameters, values)
    .filter((field) => field.parameter.required && isEmpty(field.parameter, valueOf(field, values)))
    .filter((field) => !isSwitchedOff(field, values))
    .map(({ path }) => path)
}
