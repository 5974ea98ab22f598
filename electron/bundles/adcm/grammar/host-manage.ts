import { hostGroupType } from '../../../../shared/model.ts'
import type { MappingRule } from '../model.ts'
import type { HostManageParams, HostSelector } from '../script-params.ts'
import type { Field } from './field.ts'
import { readGroupAddress, readGroupReference } from './host-groups.ts'
import { readMappingRule } from './mapping-rules.ts'
import { hasParams, NAME_KEYS, readFilledName, readServiceNames, readVariant, someItems } from './script-values.ts'

const OPERATIONS = ['add_duplicates', 'remove_duplicates', 'add_to_groups'] as const

function readSelector(field: Field): HostSelector | undefined {
  const type = readVariant(field, 'type', ['cluster', 'service', 'component', 'host', ...hostGroupType.options])
  switch (type) {
    case undefined:
      return undefined
    case 'config_host_group':
    case 'action_host_group':
      return readGroupAddress(field, type)
    case 'host': {
      field.has(['type', 'host_name'])
      const name = readFilledName(field.get('host_name'))
      return name === undefined ? undefined : { type, name }
    }
    default:
      field.has(['type', ...NAME_KEYS[type]], ['cluster_name'])
      return { type, cluster: readFilledName(field.get('cluster_name')), ...readServiceNames(field) }
  }
}

function readTarget(field: Field): string | undefined {
  return field.has(['cluster_name']) ? readFilledName(field.get('cluster_name')) : undefined
}

/** Rules that both add and remove a component would undo each other's work on every run. */
function readConsistentRules(list: Field): MappingRule[] {
  const actions = new Map<string, MappingRule['action']>()
  return list.items().flatMap((item) => {
    const rule = readMappingRule(item)
    if (!rule) return []
    const key = `${rule.service}.${rule.component}`
    if ((actions.get(key) ?? rule.action) !== rule.action)
      item.report(`The rules both add and remove ${key}.`, 'Keep one of the two.')
    actions.set(key, rule.action)
    return [rule]
  })
}

function readOperation(params: Field): HostManageParams['operation'] | undefined {
  const operation = params.get('operation')
  if (operation.value !== 'delete_duplicates') return readVariant(params, 'operation', OPERATIONS)
  return operation.report('"delete_duplicates" is not allowed here.', 'Did you mean "remove_duplicates"?')
}

export function readHostManage(params: Field): HostManageParams | undefined {
  const operation = hasParams(params) && readOperation(params)
  if (!operation) return undefined
  const needsGroups = operation === 'add_to_groups'
  params.has(
    ['operation', 'source', ...(needsGroups ? ['groups'] : [])],
    operation === 'add_duplicates' ? ['target', 'mapping_rules', 'groups'] : [],
  )
  const groups = needsGroups ? someItems(params.get('groups')) : params.get('groups').items()
  return {
    operation,
    source: someItems(params.get('source')).flatMap((selector) => readSelector(selector) ?? []),
    targets: params
      .get('target')
      .items()
      .flatMap((target) => readTarget(target) ?? []),
    mappingRules: readConsistentRules(params.get('mapping_rules')),
    groups: groups.flatMap((group) => readGroupReference(group) ?? []),
  }
}
