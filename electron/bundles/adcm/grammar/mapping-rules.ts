import type { MappingRule } from '../model.ts'
import type { Field } from './field.ts'
import { checkReference, type Owner } from './owner.ts'
import { readFilledName } from './script-values.ts'

/** `service` may be left out only where there is an `ownService`. */
export function readMappingRule(field: Field, ownService?: string): MappingRule | undefined {
  if (ownService === undefined) field.has(['service', 'component', 'action'])
  else field.has(['component', 'action'], ['service'])
  const service = field.get('service').given ? readFilledName(field.get('service')) : ownService
  const component = readFilledName(field.get('component'))
  const action = field.get('action').oneOf(['add', 'remove'])
  return service !== undefined && component !== undefined && action ? { service, component, action } : undefined
}

export function readHcAcl(field: Field, owner: Owner): MappingRule[] {
  return field.items().flatMap((item) => {
    const rule = readMappingRule(item, owner.type === 'service' ? owner.name : undefined)
    if (rule) checkReference(item, rule, owner)
    return rule ?? []
  })
}

export function readHcApply(params: Field): MappingRule[] {
  if (!params.has([], ['rules'])) return []
  return params
    .get('rules')
    .items()
    .flatMap((rule) => readMappingRule(rule) ?? [])
}
