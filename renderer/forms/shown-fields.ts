import { holdsValue, isChosen, valueOf, type Field, type FlatValues } from '../../shared/form-fields.ts'
import { isEmpty, isSecret, type FormParameter } from '../../shared/parameters.ts'
import { toAnsibleJson } from '../../shared/value.ts'

export type FormField = Field<FormParameter>

export interface Showing {
  values: FlatValues
  saved: FlatValues
  search: string
  advanced: boolean
  isOpen: (group: FormField) => boolean
  /** Shown whatever would hide it. */
  isFaulty: (field: FormField) => boolean
}

/** The groups around a field, innermost first. */
export function groupsAround({ parent }: FormField): FormField[] {
  return parent ? [parent, ...groupsAround(parent)] : []
}

/** An alternative of a selection group has no row: the choice above stands for it. */
export function hasRow({ parent }: FormField): boolean {
  return parent?.parameter.type !== 'selection_group'
}

export function isMarked(field: FormField, option: 'advanced' | 'invisible'): boolean {
  return [field, ...groupsAround(field)].some(({ parameter }) => parameter.uiOptions?.[option] === true)
}

function isLacking(field: FormField, values: FlatValues): boolean {
  return holdsValue(field) && field.parameter.required && isEmpty(field.parameter, valueOf(field, values))
}

function matches(field: FormField, values: FlatValues, search: string): boolean {
  const { path, parameter } = field
  const value = valueOf(field, values)
  const valueText = isSecret(parameter) || value === null ? '' : toAnsibleJson(value)
  const names = [field, ...groupsAround(field)].map((each) => each.parameter.displayName)
  return [path, ...names, parameter.description, valueText].some((text) => text.toLowerCase().includes(search))
}

/** The rows of a form, in order. A search looks inside closed groups and among advanced parameters too. */
export function shownFields(fields: readonly FormField[], showing: Showing): FormField[] {
  const search = showing.search.trim().toLowerCase()
  const isWanted = (field: FormField): boolean => {
    // A row must not vanish while it is being typed in.
    const edited = valueOf(field, showing.values) !== valueOf(field, showing.saved)
    if (!edited && (isMarked(field, 'invisible') || field.path === '__main_info')) return false
    if (search) return matches(field, showing.values, search) || (edited && matches(field, showing.saved, search))
    if (!groupsAround(field).filter(hasRow).every(showing.isOpen)) return false
    return showing.advanced || !isMarked(field, 'advanced') || edited || isLacking(field, showing.values)
  }
  const wanted = fields.filter(
    (field) => isChosen(field, showing.values) && (showing.isFaulty(field) || isWanted(field)),
  )
  const shown = new Set(wanted.flatMap((field) => [field, ...groupsAround(field)]))
  return fields.filter((field) => shown.has(field) && hasRow(field))
}
