import { hostGroupType, type HostGroupType } from '../../../../shared/model.ts'
import type { GroupAddress, GroupReference, HostGroupManageParams, WantedGroup } from '../script-params.ts'
import type { Field } from './field.ts'
import {
  hasParams,
  readDistinct,
  readFilledName,
  readObjectTarget,
  readText,
  readValueChanges,
  readVariant,
  someItems,
} from './script-values.ts'

const OWNER_TYPES = {
  config_host_group: ['cluster', 'service', 'component', 'provider'],
  action_host_group: ['cluster', 'service', 'component'],
} as const

function readReference(field: Field, type: HostGroupType): GroupReference | undefined {
  const name = readFilledName(field.get('name'))
  const object = readObjectTarget(field.get('object'), OWNER_TYPES[type])
  return name === undefined ? undefined : { type, name, object }
}

export function readGroupReference(field: Field): GroupReference | undefined {
  const type = readVariant(field, 'type', hostGroupType.options)
  return type && field.has(['type', 'name'], ['object']) ? readReference(field, type) : undefined
}

export function readGroupAddress(field: Field, type: HostGroupType, further: string[] = []): GroupAddress | undefined {
  field.has(['type', 'name', 'object'], further)
  const reference = readReference(field, type)
  return reference?.object && { ...reference, object: reference.object }
}

function readWantedGroup(field: Field, operation: HostGroupManageParams['operation']): WantedGroup | undefined {
  const type = readVariant(field, 'type', hostGroupType.options)
  if (!type) return undefined
  const settings = ['description', 'hosts', ...(type === 'config_host_group' ? ['parameters'] : [])]
  const address = readGroupAddress(field, type, operation === 'add' ? settings : [])
  const hosts = field.get('hosts')
  const wanted = {
    description: readText(field.get('description')) ?? '',
    hosts: hosts.given ? hosts.items().flatMap((host) => readFilledName(host) ?? []) : undefined,
    parameters: readValueChanges(field.get('parameters').items()),
  }
  return address && { ...address, ...wanted }
}

export function readHostGroupManage(params: Field): HostGroupManageParams | undefined {
  const operation = hasParams(params) && readVariant(params, 'operation', ['add', 'remove'])
  if (!operation) return undefined
  params.has(['operation', 'groups'])
  const groups = readDistinct(
    someItems(params.get('groups')),
    (group) => readWantedGroup(group, operation),
    ({ type, name, object }) => [type, name, object],
    'group',
  )
  return { operation, groups }
}
