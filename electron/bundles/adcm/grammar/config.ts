import { parameterType, type Parameter, type ParameterType } from '../../../../shared/parameters.ts'
import { entriesOf, isMapping } from '../../../../shared/value.ts'
import { checkValue } from '../../parameters/check-value.ts'
import { readName, readWording, type Field } from './field.ts'
import { PARAMETER_TYPES, type FormKind } from './parameter-types.ts'
import { readStates } from './states.ts'

interface FormContext {
  kind: FormKind
  groupCustomization: boolean
  /** Inside a group that starts switched off, or one of several to choose from, required members may be empty. */
  inactive?: boolean
}

const COMMON_KEYS = [
  'display_name',
  'description',
  'required',
  'read_only',
  'writable',
  'group_customization',
  'ui_options',
]
const TEXT_TYPES: ParameterType[] = ['string', 'text', 'password', 'secrettext']

const KEYS = new Map(
  parameterType.options.map((type) => {
    const { required = [], optional = [] } = PARAMETER_TYPES[type]
    const hasDefault = type !== 'group'
    return [
      type,
      {
        required: ['type', ...required],
        optional: ['name', ...(hasDefault ? ['default'] : []), ...optional, ...COMMON_KEYS],
      },
    ]
  }),
)

function hasEmptyDefault({ type, default: value }: Parameter): boolean {
  if (type === 'list') return Array.isArray(value) && value.length === 0
  if (type === 'map' || type === 'secretmap') return isMapping(value) && entriesOf(value).length === 0
  return value === '' && TEXT_TYPES.includes(type)
}

function checkDefault(field: Field, parameter: Parameter, { kind, inactive }: FormContext): void {
  if (parameter.default === null || (kind === 'launch' && parameter.type !== 'selection_group')) return
  if (!hasEmptyDefault(parameter)) {
    for (const fault of checkValue({ ...parameter, required: false }, parameter.default)) {
      field.report(fault, 'Change the default, or the limits that it breaks.')
    }
  } else if (parameter.required && !inactive && kind === 'object') {
    field.report('The default of a required parameter is empty.', 'Remove the default, or add "required: false".')
  }
}

function checkGroup(field: Field, { name, type, subs = [] }: Parameter): void {
  if (name === '_selection') field.report('A group may not be named "_selection".', 'Rename it.')
  if (type === 'group') return
  if (subs.length === 0 || subs.some((sub) => sub.type !== 'group' || sub.activeByDefault !== undefined)) {
    const remedy = 'List at least one entry, each with "type: group" and without "activatable".'
    field.get('subs').report('A selection group chooses among plain groups.', remedy)
  }
}

function readParameter(field: Field, name: string, context: FormContext): Parameter | undefined {
  const type = field.need('type').oneOf(parameterType.options)
  if (!type) return undefined
  const { required, optional } = KEYS.get(type)!
  field.has(required, optional)
  field.exclusive(['read_only', 'writable'])
  const specific = PARAMETER_TYPES[type].read(field, context.kind)
  const [readOnly, writable] = [readStates(field.get('read_only')), readStates(field.get('writable'))]
  const parameter: Parameter = {
    name,
    type,
    ...readWording(field, name),
    required: field.get('required').flag() ?? true,
    default: null,
    groupCustomization: field.get('group_customization').flag() ?? context.groupCustomization,
    uiOptions: field.get('ui_options').mapping(),
    ...(context.kind === 'object' && { readOnly, writable }),
    ...specific,
  }
  if (type === 'group' || type === 'selection_group') {
    const inactive = context.inactive || type === 'selection_group' || parameter.activeByDefault === false
    parameter.subs = readList(field.get('subs'), { ...context, inactive })
    checkGroup(field, parameter)
  }
  if (specific) checkDefault(field.get('default'), parameter, context)
  return parameter
}

/** The later definition takes the earlier one's place, and two groups pool their members. */
function redefine(parameters: Map<string, Parameter>, later: Parameter): void {
  const earlier = parameters.get(later.name)
  if (!earlier?.subs || !later.subs) return void parameters.set(later.name, later)
  const subs = new Map(earlier.subs.map((sub) => [sub.name, sub]))
  for (const sub of later.subs) redefine(subs, sub)
  parameters.set(later.name, { ...later, subs: [...subs.values()] })
}

function readList(field: Field, context: FormContext): Parameter[] {
  const parameters = new Map<string, Parameter>()
  for (const item of field.items()) {
    const parameter = item.mapping() && readParameter(item, readName(item.need('name')), context)
    if (!parameter) continue
    if (context.kind !== 'object' && parameter.name !== '' && parameters.has(parameter.name)) {
      item.get('name').report(`The form already has a parameter "${parameter.name}".`, 'Rename or remove one of them.')
    }
    redefine(parameters, parameter)
  }
  return [...parameters.values()]
}

/** The old form: a mapping by name, in which an entry without a `type` is a group of such entries. */
function readNamed(field: Field, context: FormContext): Parameter[] {
  return field.entries().flatMap((entry): Parameter | Parameter[] => {
    const name = readName(entry.keyField())
    if (!entry.filled().mapping()) return []
    if (typeof entry.get('type').value === 'string') return readParameter(entry, name, context) ?? []
    const { groupCustomization } = context
    const group = { name, displayName: name, description: '', required: false, default: null, groupCustomization }
    return { ...group, type: 'group', subs: readNamed(entry, context) }
  })
}

export function readConfig(field: Field, kind: FormKind, groupCustomization = false): Parameter[] {
  const context = { kind, groupCustomization }
  return isMapping(field.filled().value) ? readNamed(field, context) : readList(field, context)
}
