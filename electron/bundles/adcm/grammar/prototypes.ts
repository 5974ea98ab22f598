import { hash } from 'node:crypto'
import type { ObjectType } from '../../../../shared/model.ts'
import type { ContractVersion, License, Prototype } from '../model.ts'
import { readActions } from './actions.ts'
import { readConfig } from './config.ts'
import { CONTRACTS, readVenv } from './contracts.ts'
import { readName, readWording, type Field } from './field.ts'
import { readTextFile } from './files.ts'
import { readExports, readImports } from './imports.ts'
import type { Owner, ServiceIndex } from './owner.ts'
import { readBoundTo, readConstraint, readRequires } from './placement.ts'
import { readUpgrades } from './upgrades.ts'

export interface BundleContext {
  contractVersion: ContractVersion
  services?: ServiceIndex
}

const COMMON_KEYS = ['display_name', 'description', 'config', 'actions', 'venv', 'flag_autogeneration']
const TOP_LEVEL_KEYS = [...COMMON_KEYS, 'edition', 'adcm_min_version']
const ROOT_KEYS = [...TOP_LEVEL_KEYS, 'contract_version', 'license', 'config_group_customization', 'upgrade']
const MEMBER_KEYS = ['config_group_customization', 'requires', 'monitoring']

const KEYS: Record<ObjectType, string[]> = {
  cluster: [...ROOT_KEYS, 'import', 'export', 'allow_maintenance_mode'],
  service: [...TOP_LEVEL_KEYS, ...MEMBER_KEYS, 'license', 'import', 'export', 'required', 'components'],
  component: [...COMMON_KEYS, ...MEMBER_KEYS, 'constraint', 'bound_to'],
  provider: ROOT_KEYS,
  host: TOP_LEVEL_KEYS,
}
/** Accepted and ignored in contract 1.0. */
const DEPRECATED_KEYS: Partial<Record<ObjectType, string[]>> = { service: ['shared'], component: ['params'] }

function checkKeys(field: Field, type: ObjectType, contractVersion: ContractVersion): void {
  if (field.blank) return
  const { original, rootVenv } = CONTRACTS[contractVersion]
  const deprecated = original ? (DEPRECATED_KEYS[type] ?? []) : []
  field.has(type === 'component' ? [] : ['type', 'name', 'version'], [...KEYS[type], ...deprecated])
  if (rootVenv && (type === 'cluster' || type === 'provider')) field.need('venv')
  field.get('shared').flag()
}

function readLicense(field: Field): License | undefined {
  const file = field.value === '' ? undefined : readTextFile(field)
  return file && { ...file, sha256: hash('sha256', file.text) }
}

type Inherited = Pick<Prototype, 'venv' | 'configGroupCustomization' | 'flagsOutdatedConfig' | 'allowMaintenanceMode'>

function readInherited(
  field: Field,
  type: ObjectType,
  contractVersion: ContractVersion,
  parent?: Prototype,
): Inherited {
  const flags = field.get('flag_autogeneration')
  flags.has(['enable_outdated_config'])
  const customization = field.get('config_group_customization').flag() ?? parent?.configGroupCustomization
  const inheritedVenv = CONTRACTS[contractVersion].rootVenv ? parent?.venv : undefined
  return {
    venv: readVenv(field.get('venv'), contractVersion) ?? inheritedVenv ?? 'default',
    configGroupCustomization: type !== 'host' && (customization ?? false),
    flagsOutdatedConfig: flags.get('enable_outdated_config').flag() ?? parent?.flagsOutdatedConfig ?? false,
    allowMaintenanceMode: field.get('allow_maintenance_mode').flag() ?? parent?.allowMaintenanceMode ?? false,
  }
}

type Identity = Pick<Prototype, 'key' | 'name' | 'service' | 'version' | 'edition'>

function readIdentity(field: Field, type: ObjectType, parent?: Prototype): Identity {
  if (type === 'component') {
    const [name, { name: service, version, edition }] = [readName(field.keyField()), parent!]
    return { key: `${service}.${name}`, name, service, version, edition }
  }
  const name = field.get('name').text() ?? ''
  const version = field.get('version').version() ?? ''
  return { key: name, name, version, edition: field.get('edition').text() ?? 'community' }
}

/** `parent` is the cluster of a service, the service of a component or the provider of a host. */
export function readPrototype(field: Field, type: ObjectType, bundle: BundleContext, parent?: Prototype): Prototype {
  const { contractVersion } = bundle
  checkKeys(field, type, contractVersion)
  const identity = readIdentity(field, type, parent)
  const inherited = readInherited(field, type, contractVersion, parent)
  const owner: Owner = { ...bundle, type, name: identity.name, venv: inherited.venv }
  const service = identity.service ?? identity.name
  const config = readConfig(field.get('config'), 'object', inherited.configGroupCustomization)
  return {
    type,
    ...identity,
    ...readWording(field, identity.name),
    ...inherited,
    contractVersion,
    license: readLicense(field.get('license')),
    config,
    actions: readActions(field.get('actions'), owner),
    upgrades: readUpgrades(field.get('upgrade'), owner),
    imports: readImports(field.get('import'), config),
    exports: readExports(field.get('export'), config),
    required: field.get('required').flag() ?? false,
    monitoring: field.get('monitoring').oneOf(['active', 'passive']) ?? 'active',
    requires: readRequires(field.get('requires'), owner, service),
    constraint: readConstraint(field.get('constraint')),
    boundTo: readBoundTo(field.get('bound_to'), owner, service),
  }
}
