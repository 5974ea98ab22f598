import type { VariantSource } from '../../../../shared/parameters.ts'
import type { Field } from './field.ts'

const BUILTINS = ['host', 'host_in_cluster', 'host_not_in_clusters', 'service_in_cluster', 'service_to_add']

/** The keys that the `args` of each predicate may have. */
const PREDICATES: Record<string, string[] | 'predicates' | null> = {
  and: 'predicates',
  or: 'predicates',
  in_cluster: null,
  in_hc: null,
  not_in_hc: null,
  in_service: ['service'],
  not_in_service: ['service'],
  in_component: ['service', 'component'],
  not_in_component: ['service', 'component'],
}

function checkNames(args: Field, required: string[], optional: string[]): void {
  if (args.has(required, optional)) for (const entry of args.entries()) entry.text()
}

function checkPredicate(field: Field): void {
  if (!field.has(['predicate'], ['args'])) return
  const predicate = field.get('predicate').oneOf(Object.keys(PREDICATES))
  if (!predicate) return
  const takes = PREDICATES[predicate]
  if (takes === 'predicates') field.need('args').items().forEach(checkPredicate)
  else if (takes) checkNames(field.need('args'), [], takes)
  else if (field.get('args').value !== null) {
    field.get('args').report(`"${predicate}" takes an empty "args".`, 'Write "args:" with no value.')
  }
}

function readBuiltin(field: Field, strict: boolean): VariantSource {
  const name = field.get('name').oneOf(BUILTINS)
  const takesArgs = name === undefined || name === 'host' || name === 'host_in_cluster'
  field.has(['type', 'name'], takesArgs ? ['strict', 'args'] : ['strict'])
  if (name === 'host') checkPredicate(field.need('args'))
  if (name === 'host_in_cluster') checkNames(field.get('args'), ['service'], ['component'])
  return { type: 'builtin', strict, name: name ?? '', args: field.get('args').value ?? null }
}

export function readVariantSource(field: Field): VariantSource | undefined {
  if (!field.mapping()) return undefined
  const type = field.need('type').oneOf(['inline', 'config', 'builtin'])
  const strict = field.get('strict').flag() ?? true
  if (type === 'inline') {
    field.has(['type', 'value'], ['strict'])
    return { type, strict, values: field.get('value').texts() }
  }
  if (type === 'config') {
    field.has(['type', 'name'], ['strict'])
    return { type, strict, name: field.get('name').text() ?? '' }
  }
  return type && readBuiltin(field, strict)
}
