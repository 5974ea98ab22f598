import type { PackageVersion } from '../../../../shared/plugins.ts'
import type { Field } from '../../adcm/grammar/field.ts'
import { isAtLeast } from '../model.ts'
import type { PluginFiles } from './plugin-files.ts'
import { writtenRestrictions } from './settings.ts'
import { nonEmpty, readId, readInteger, readMatching, records } from './values.ts'

// These files extend Fuel's own OpenStack deployment. They are checked so that a package built here installs there.

const COMPONENT = /^(?:hypervisor|network|storage|additional_service)(?::[0-9a-z_-]+)+$/
const RELATED_COMPONENT = /^(?:hypervisor|network|storage|additional_service):(?:[0-9a-z_-]+:)*(?:[0-9a-z_-]+|\*?)$/
const COMPONENT_REMEDY = 'Start with hypervisor, network, storage or additional_service, and add words after colons.'
const RELATIONS = ['compatible', 'requires', 'incompatible']

function namedRecords(field: Field): Field[] {
  return field.entries().filter((entry) => readId(entry.keyField()) && entry.filled().mapping())
}

function needTexts(record: Field, ...keys: string[]): void {
  for (const key of keys) record.need(key).text()
}

function checkLimits(limits: Field): void {
  if (!limits.mapping()) return
  const overrides = records(nonEmpty(limits.get('overrides')))
  for (const override of overrides) needTexts(override, 'condition')
  for (const rules of [limits, ...overrides]) {
    for (const key of ['min', 'max', 'recommended']) rules.get(key).ofKind('integer', 'string')
  }
}

function checkNodeRoles(root: Field): void {
  for (const role of namedRecords(root)) {
    needTexts(role, 'name', 'description')
    if (role.get('conflicts').value !== '*') role.get('conflicts').texts()
    for (const key of ['has_primary', 'public_ip_required']) role.get(key).flag()
    for (const key of ['update_required', 'update_once']) role.get(key).texts()
    readInteger(role.get('weight'))
    writtenRestrictions(role)
    checkLimits(role.get('limits'))
  }
}

function checkVolumes(root: Field): void {
  if (!root.mapping()) return
  for (const volume of records(root.need('volumes'))) needTexts(volume, 'id', 'type')
  for (const role of root.need('volumes_roles_mapping').entries()) {
    readId(role.keyField())
    for (const allocation of records(nonEmpty(role.filled()))) {
      needTexts(allocation, 'id')
      allocation.need('allocate_size').oneOf(['all', 'min', 'full-disk'])
    }
  }
}

function checkNetworkRoles(root: Field): void {
  for (const role of records(root)) {
    needTexts(role, 'id', 'default_mapping')
    const properties = role.need('properties')
    if (!properties.mapping()) continue
    for (const key of ['subnet', 'gateway']) properties.need(key).flag()
    for (const address of records(properties.need('vip')))
      [address.need('name'), address.get('namespace')].forEach(readId)
  }
}

function checkComponents(root: Field): void {
  for (const component of records(root)) {
    component.has(['name', 'label'], ['description', 'bind', ...RELATIONS])
    readMatching(component.get('name'), COMPONENT, COMPONENT_REMEDY)
    for (const key of ['label', 'description']) component.get(key).text()
    component.get('bind').items()
    for (const related of RELATIONS.flatMap((key) => records(component.get(key)))) {
      readMatching(related.need('name'), RELATED_COMPONENT, COMPONENT_REMEDY)
      related.get('message').text()
    }
  }
}

function checkAttributes(root: Field): void {
  for (const attribute of namedRecords(root)) {
    needTexts(attribute, 'label')
    writtenRestrictions(attribute)
    if (attribute.key === 'metadata') continue
    needTexts(attribute, 'type')
    if (!attribute.get('value').written) attribute.need('value')
  }
}

const FILES: [file: string, since: PackageVersion, check: (root: Field) => void][] = [
  ['node_roles.yaml', '3.0.0', checkNodeRoles],
  ['volumes.yaml', '3.0.0', checkVolumes],
  ['network_roles.yaml', '3.0.0', checkNetworkRoles],
  ['components.yaml', '4.0.0', checkComponents],
  ['node_config.yaml', '5.0.0', (root) => namedRecords(root).forEach(checkAttributes)],
  ['nic_config.yaml', '5.0.0', checkAttributes],
  ['bond_config.yaml', '5.0.0', checkAttributes],
]

export function checkOpenStackFiles(files: PluginFiles, format: PackageVersion): void {
  for (const [file, since, check] of FILES) {
    if (isAtLeast(format, since)) check(files.open(file, { required: false, mayBeEmpty: since !== '3.0.0' }))
  }
}
