import { fieldsOf, flatten, pathIn, type FlatValues } from '../../../shared/form-fields.ts'
import { isGroup, type Parameter, type ValueChange } from '../../../shared/parameters.ts'
import { refuseIfAny, type Problem } from '../../../shared/problem.ts'
import { isMapping, keyText, mappingOf, type Value } from '../../../shared/value.ts'
import { parseNumber } from '../../../shared/value-text.ts'

/** Changes as edits by path. A group also takes a map of its members, and text is read as the number that is due. */
export function editsOf(parameters: readonly Parameter[], changes: readonly ValueChange[]): FlatValues {
  const fields = new Map(fieldsOf(parameters).map((field) => [field.path, field]))
  const spread = ({ key, value }: ValueChange): [string, Value][] => {
    const field = fields.get(key)
    if (!field || !isGroup(field.parameter) || !isMapping(value)) return [[key, value]]
    const members = flatten([field.parameter], { values: mappingOf([[field.parameter.name, value]]), active: {} })
    return [...members].map(([path, item]) => [pathIn(field.parent?.path, path), item])
  }
  const edits = new Map<string, Value>()
  const problems: Problem[] = []
  for (const [path, item] of changes.flatMap(spread)) {
    if (edits.has(path)) problems.push({ field: path, message: 'It is given more than once.' })
    const parameter = fields.get(path)?.parameter
    edits.set(path, parameter && typeof item === 'string' ? castText(parameter, item) : item)
  }
  refuseIfAny(problems, 'Each parameter can be changed only once.')
  return edits
}

function castText({ type, options }: Parameter, text: string): Value {
  if (type === 'integer' || type === 'float') return parseNumber(text, type) ?? text
  if (!options || options.some(({ value }) => value === text)) return text
  return options.find(({ value }) => keyText(value) === text)?.value ?? text
}
