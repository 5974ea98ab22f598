import { hasSwitch, isGroup, type FormDescription, type FormValues, type Parameter } from './parameters.ts'
import { entriesOf, isMapping, keyText, mappingOf, type Entry, type Mapping, type Value } from './value.ts'

/** A parameter at its place in a form. */
export interface Field<P extends Parameter = Parameter> {
  /** `group/subgroup/name` */
  path: string
  parameter: P
  parent?: Field<P>
}

/**
 * A form's values by path, which is how they are checked, compared and edited. A group with a switch holds a boolean,
 * and a selection group the name of its choice. A path that is absent has its default.
 */
export type FlatValues = ReadonlyMap<string, Value>

export function pathIn(parent: string | undefined, name: string): string {
  return parent === undefined ? name : `${parent}/${name}`
}

/** Every parameter at every depth, each group before its members. */
export function fieldsOf<P extends Parameter>(parameters: readonly P[], parent?: Field<P>): Field<P>[] {
  return parameters.flatMap((parameter) => {
    const field = { path: pathIn(parent?.path, parameter.name), parameter, parent }
    return [field, ...fieldsOf((parameter.subs ?? []) as P[], field)]
  })
}

/** False for a plain group, which only holds other fields. */
export function holdsValue({ parameter }: Field): boolean {
  return parameter.type !== 'group' || hasSwitch(parameter)
}

export function defaultOf(parameter: Parameter): Value {
  return parameter.activeByDefault ?? parameter.default
}

export function valueOf({ path, parameter }: Field, values: FlatValues): Value {
  const given = values.get(path)
  return given === undefined ? defaultOf(parameter) : given
}

/** False inside the alternatives that a selection group has not chosen. */
export function isChosen({ parameter, parent }: Field, values: FlatValues): boolean {
  if (!parent) return true
  if (parent.parameter.type === 'selection_group' && valueOf(parent, values) !== parameter.name) return false
  return isChosen(parent, values)
}

/** True inside a group that is switched off. */
export function isSwitchedOff({ parent }: Field, values: FlatValues): boolean {
  if (!parent) return false
  return (hasSwitch(parent.parameter) && valueOf(parent, values) === false) || isSwitchedOff(parent, values)
}

/** The fields whose values a form stores. */
export function storedFields<P extends Parameter>(parameters: readonly P[], values: FlatValues): Field<P>[] {
  return fieldsOf(parameters).filter((field) => holdsValue(field) && isChosen(field, values))
}

/**
 * Holds only what `form` states. Whatever does not fit the parameters is kept under its path, for a check to name.
 * A group given as null states nothing.
 */
export function flatten(parameters: readonly Parameter[], form: FormValues): Map<string, Value> {
  const flat = new Map<string, Value>()
  const visit = (members: readonly Parameter[], values: Mapping, parent?: string): void => {
    const byName = new Map(members.map((member) => [member.name, member]))
    for (const [key, item] of entriesOf(values)) {
      const path = pathIn(parent, keyText(key))
      const parameter = byName.get(keyText(key))
      if (parameter && isGroup(parameter) && isMapping(item)) {
        if (parameter.type === 'selection_group') flat.set(path, choiceIn(item))
        visit(parameter.subs ?? [], item, path)
      } else if (parameter?.type !== 'group' || item !== null) flat.set(path, item)
    }
  }
  visit(parameters, form.values)
  for (const [path, active] of Object.entries(form.active)) flat.set(path, active)
  return flat
}

function choiceIn(selection: Mapping): Value {
  const names = entriesOf(selection).map(([name]) => keyText(name))
  return names.length > 1 ? names : (names[0] ?? null)
}

/** The whole form: absent paths take their defaults, and alternatives that are not chosen are left out. */
export function nest(parameters: readonly Parameter[], values: FlatValues): FormValues {
  const switches: [string, boolean][] = []
  const build = (members: readonly Parameter[], parent?: string): Mapping =>
    mappingOf(
      members.map((parameter): Entry => {
        const path = pathIn(parent, parameter.name)
        const own = valueOf({ path, parameter }, values)
        if (!isGroup(parameter)) return [parameter.name, own]
        if (hasSwitch(parameter)) switches.push([path, own === true])
        const subs = parameter.subs ?? []
        if (parameter.type === 'group') return [parameter.name, build(subs, path)]
        const chosen = subs.find(({ name }) => name === own)
        return [parameter.name, chosen ? build([chosen], path) : null]
      }),
    )
  return { values: build(parameters), active: Object.fromEntries(switches) }
}

/** What to submit: a described form with the operator's edits laid over it. */
export function editedValues({ parameters, values }: FormDescription, edits: FlatValues): FormValues {
  return nest(parameters, new Map([...flatten(parameters, values), ...edits]))
}
