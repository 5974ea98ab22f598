import { join } from 'node:path'
import type { Parameter, ParameterType } from '../../../../shared/parameters.ts'
import { messageOf } from '../../../../shared/problem.ts'
import { entriesOf, isMapping, keyText, numberOf, type Value, type ValueKind } from '../../../../shared/value.ts'
import { compilePythonRegex } from '../../../formats/python-regex.ts'
import { readYamlFile } from '../../../formats/yaml/read.ts'
import { checkYspec } from '../../parameters/yspec.ts'
import type { Field } from './field.ts'
import { readFilePath, readTextFile } from './files.ts'
import { readVariantSource } from './variant-source.ts'

/** ADCM is strictest about an object's own configuration, and checks less in launch forms, static or rendered. */
export type FormKind = 'object' | 'launch' | 'rendered'

interface TypeGrammar {
  required?: string[]
  optional?: string[]
  /** Undefined when the parameter is too broken for its default to be judged. */
  read: (field: Field, form: FormKind) => Partial<Parameter> | undefined
}

const UNSUPPORTED_YSPEC_MATCHES: Value[] = ['one_of', 'set', 'dict_key_selection', 'none', 'any']

function defaultOf(field: Field, ...kinds: ValueKind[]): Value {
  return field.get('default').ofKind(...kinds) ?? null
}

function numeric(...kinds: ValueKind[]): TypeGrammar {
  const bound = (field: Field): number | undefined => {
    const number = numberOf(field.ofKind(...kinds) ?? null)
    return Number.isFinite(number) ? number : undefined
  }
  return {
    optional: ['min', 'max'],
    read: (field) => ({
      default: defaultOf(field, ...kinds),
      min: bound(field.get('min')),
      max: bound(field.get('max')),
    }),
  }
}

function readPattern(field: Field): string | undefined {
  const pattern = field.text()
  try {
    if (pattern) field.source.reading.once(`pattern ${pattern}`, () => compilePythonRegex(pattern))
    return pattern || undefined
  } catch (error) {
    return field.report(messageOf(error), "Write a regular expression as Python's re module reads it.")
  }
}

function readText(field: Field): Partial<Parameter> {
  const options = field.get('ansible_options')
  return {
    default: defaultOf(field, 'string'),
    pattern: readPattern(field.get('pattern')),
    unsafe: options.has(['unsafe']) ? options.get('unsafe').flag() : undefined,
  }
}

function readFile(field: Field, form: FormKind): Partial<Parameter> {
  if (form === 'launch' && field.get('default').value === '') return {}
  return { default: readTextFile(field.get('default'))?.text || null }
}

function readMap(field: Field): Partial<Parameter> {
  const entries = field.get('default').entries()
  const wrong = entries.filter((entry) => [entry.keyField().text(), entry.filled().text()].includes(undefined))
  return { default: wrong.length === 0 ? defaultOf(field, 'mapping') : null }
}

function readOptions(field: Field): Partial<Parameter> {
  const kinds: ValueKind[] = ['string', 'integer', 'float']
  const entries = field.get('option').entries()
  return {
    default: defaultOf(field, ...kinds),
    options: entries.map((entry) => ({ label: keyText(entry.key), value: entry.filled().ofKind(...kinds) ?? null })),
  }
}

function readStructure(field: Field, form: FormKind): Partial<Parameter> | undefined {
  const { reading } = field.source
  const file = readFilePath(field.get('yspec'))
  if (file === undefined) return undefined
  const document = reading.once(`yspec ${file}`, () =>
    reading.attempt(() => readYamlFile(join(reading.root, file), { file })),
  )
  if (!document) return undefined
  const yspec = document.value
  const faults = reading.once(`yspec faults ${file}`, () => checkYspec(yspec))
  const defaultValue = field.get('default').value ?? null
  if (faults.length === 0 && isMapping(yspec)) return { default: defaultValue, yspec }

  // ADCM lets a launch form use rules that it refuses elsewhere. Such a field takes any JSON.
  const rules = isMapping(yspec) ? entriesOf(yspec).map(([, rule]) => rule) : []
  if (form !== 'object' && rules.some((rule) => isMapping(rule) && UNSUPPORTED_YSPEC_MATCHES.includes(rule.match!))) {
    return { default: defaultValue, type: 'json' }
  }
  for (const fault of faults) field.get('yspec').report(fault, `Correct ${file}.`)
  return undefined
}

const plainText: TypeGrammar = { optional: ['pattern', 'ansible_options'], read: readText }
const secretText: TypeGrammar = { optional: ['pattern'], read: readText }

/** What each type adds to the keys that all parameters share. The members of groups are read by the caller. */
export const PARAMETER_TYPES: Record<ParameterType, TypeGrammar> = {
  boolean: { read: (field) => ({ default: defaultOf(field, 'boolean') }) },
  integer: numeric('integer'),
  float: numeric('integer', 'float'),
  string: plainText,
  text: plainText,
  password: secretText,
  secrettext: secretText,
  file: { read: readFile },
  secretfile: { read: readFile },
  list: {
    read: (field) => ({ default: Array.isArray(defaultOf(field, 'list')) ? field.get('default').texts() : null }),
  },
  map: { read: readMap },
  secretmap: { read: readMap },
  json: { read: (field) => ({ default: field.get('default').value ?? null }) },
  structure: { required: ['yspec'], read: readStructure },
  option: { required: ['option'], read: readOptions },
  variant: {
    required: ['source'],
    read: (field) => ({ default: defaultOf(field, 'string'), source: readVariantSource(field.get('source')) }),
  },
  group: {
    required: ['subs'],
    optional: ['activatable', 'active'],
    read: (field) => {
      const active = field.get('active').flag() ?? false
      return field.get('activatable').flag() ? { activeByDefault: active } : {}
    },
  },
  selection_group: { required: ['subs'], read: (field) => ({ default: defaultOf(field, 'string') }) },
}
