import type { ParameterType } from '../../../../shared/parameters.ts'
import { messageOf } from '../../../../shared/problem.ts'
import type { Restriction } from '../../../../shared/restrictions.ts'
import { keyText, type Value } from '../../../../shared/value.ts'
import { compilePythonRegex } from '../../../formats/python-regex.ts'
import type { Field } from '../../adcm/grammar/field.ts'
import { isAtLeast, type Metadata, type Setting } from '../model.ts'
import { parseCondition } from './conditions.ts'
import type { PluginFiles } from './plugin-files.ts'
import { nonEmpty, readInteger, records } from './values.ts'

const SECTIONS = ['general', 'security', 'compute', 'network', 'storage', 'logging', 'openstack_services', 'other']
const TEXT_TYPES = new Map<string, ParameterType>([
  ['textarea', 'text'],
  ['password', 'password'],
])

interface WrittenRestriction {
  condition: Field
  message?: string
  action?: string
}

/** Each is an expression, `{condition, message, action}`, or one expression mapped to its message. */
export function writtenRestrictions(owner: Field): WrittenRestriction[] {
  return nonEmpty(owner.get('restrictions'))
    .items()
    .flatMap((item): WrittenRestriction[] => {
      if (typeof item.value === 'string') return [{ condition: item }]
      const [only, ...others] = item.entries()
      if (only && others.length === 0 && only.key !== 'condition')
        return [{ condition: only.keyField(), message: keyText(only.value ?? '') }]
      const condition = item.need('condition')
      const wording = { message: item.get('message').text(), action: item.get('action').text() }
      return condition.text() === undefined ? [] : [{ condition, ...wording }]
    })
}

function readRestrictions(files: PluginFiles, owner: Field, plugin: string): Restriction[] {
  return writtenRestrictions(owner).flatMap(({ condition: field, message = '', action }) => {
    const condition = parseCondition(keyText(field.value!), plugin)
    if (condition) return { condition, message, action: action === 'hide' || action === 'none' ? action : 'disable' }
    files.warn(field, 'The condition cannot be read, so it restricts nothing.', 'Check its quotes and brackets.')
    return []
  })
}

function readCheck(files: PluginFiles, regex: Field): Pick<Setting, 'check' | 'required'> {
  const [pattern, error] = [regex.get('source').value, regex.get('error').value]
  if (typeof pattern !== 'string') return { required: false }
  try {
    const check = { pattern, error: typeof error === 'string' ? error : `The value must match ${pattern}` }
    return { check, required: !compilePythonRegex(pattern).search('') }
  } catch (fault) {
    files.warn(regex, messageOf(fault), 'Correct the pattern. Until then, any value is accepted.')
    return { required: false }
  }
}

function readValue(field: Field): Value {
  if (Array.isArray(field.value)) for (const item of field.items()) item.ofKind('string', 'boolean')
  return field.ofKind('string', 'boolean', 'list', 'mapping') ?? null
}

/** Fuel allows any word as a type, so one that is not known here goes by its value. */
function readControl(attribute: Field): Pick<Setting, 'type' | 'default' | 'options' | 'generator'> {
  const type = attribute.need('type').text() ?? ''
  const value = readValue(attribute.need('value'))
  const generator = attribute.get('value').get('generator').text()
  const options = records(attribute.get('values')).map((option) => ({
    label: option.need('label').text() ?? '',
    value: option.need('data').text() ?? '',
  }))
  if (generator) return { type: 'password', default: null, generator }
  if (type === 'radio' || type === 'select') return { type: 'option', default: value, options }
  if (type === 'file') return { type: 'secretfile', default: null }
  if (type === 'checkbox' || typeof value === 'boolean') return { type: 'boolean', default: Boolean(value) }
  if (typeof value === 'string') return { type: TEXT_TYPES.get(type) ?? 'string', default: value }
  return { type: Array.isArray(value) && type.endsWith('_list') ? 'list' : 'json', default: value }
}

function checkSection(section: Field, { packageVersion }: Metadata): void {
  if (!section.mapping()) return
  section.get('label').text()
  readInteger(section.get('weight'))
  section.get('toggleable').flag()
  section.get('enabled').flag()
  if (isAtLeast(packageVersion, '4.0.0')) section.get('group').oneOf(SECTIONS)
}

/** The form that environment_config.yaml describes, lightest first. */
export function readSettings(files: PluginFiles, metadata: Metadata): Setting[] {
  const root = files.open('environment_config.yaml', { required: true, mayBeEmpty: true })
  if (!root.mapping()) return []
  const section = root.get('attributes').get('metadata')
  checkSection(section, metadata)
  const ofAll = readRestrictions(files, section, metadata.name)
  return root
    .get('attributes')
    .entries()
    .filter((attribute) => attribute.key !== 'metadata' && attribute.filled().mapping())
    .map((attribute) => {
      const description = attribute.get('description').value
      const setting: Setting = {
        name: keyText(attribute.key),
        displayName: attribute.need('label').text() || keyText(attribute.key),
        description: typeof description === 'string' ? description.trim() : '',
        groupCustomization: false,
        restrictions: [...ofAll, ...readRestrictions(files, attribute, metadata.name)],
        ...(attribute.get('type').value === 'hidden' && { uiOptions: { invisible: true } }),
        ...readControl(attribute),
        ...readCheck(files, attribute.get('regex')),
      }
      return { setting, weight: readInteger(attribute.need('weight')) ?? 0 }
    })
    .sort((left, right) => left.weight - right.weight)
    .map(({ setting }) => setting)
}
