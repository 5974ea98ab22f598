import type { ObjectType } from '../../../shared/model.ts'
import type { Parameter } from '../../../shared/parameters.ts'
import type { Mapping } from '../../../shared/value.ts'

// What an ADCM bundle defines, as plain JSON. Paths start at the bundle root and inherited settings are resolved.

export type ContractVersion = '1.0' | '2.0' | '2.1' | '2.2'

export interface AdcmBundle {
  /** Identity and wording are those of the cluster or provider. */
  name: string
  displayName: string
  description: string
  version: string
  edition: string
  contractVersion: ContractVersion
  /** The cluster or provider comes first, and each service is followed by its components. */
  prototypes: Prototype[]
}

export interface Prototype {
  type: ObjectType
  /** `service.component` for a component, otherwise the name. */
  key: string
  name: string
  /** The service that a component belongs to. */
  service?: string
  displayName: string
  description: string
  version: string
  edition: string
  contractVersion: ContractVersion
  license?: License
  /** The Ansible version that the bundle asks for, or `default`. */
  venv: string
  config: Parameter[]
  actions: Action[]
  upgrades: Upgrade[]
  imports: Import[]
  /** Names of top-level entries of `config`. */
  exports: string[]
  configGroupCustomization: boolean
  /** A change of configuration raises the `adcm_outdated_config` flag. */
  flagsOutdatedConfig: boolean
  /** The cluster's setting, repeated on its services and components. */
  allowMaintenanceMode: boolean
  /** A service without which the cluster has an issue. */
  required: boolean
  monitoring: 'active' | 'passive'
  requires: Requirement[]
  /** Only a component's constrains anything. */
  constraint: Constraint
  boundTo?: ComponentName
}

export interface License {
  path: string
  text: string
  sha256: string
}

export interface ComponentName {
  service: string
  component: string
}

export interface Requirement {
  service: string
  component?: string
}

/** How many hosts a component is mapped to. */
export type Constraint =
  | { kind: 'range'; min: number; max?: number }
  /** Every host of the cluster, and at least one. */
  | { kind: 'all' }
  /** An odd number of at least `min`; with a `min` of 0, none is fine too. */
  | { kind: 'odd'; min: number }

export type States = 'any' | string[]

/** A condition passes when `available` matches and `unavailable` does not. `any` matches even an empty set. */
export interface StateCondition {
  available: States
  unavailable: States
}

/** Both `states` and `masking` of the bundle end up in this form. */
export interface Masking {
  state: StateCondition
  /** A list matches when any one of its entries is set. */
  multiState: StateCondition
}

export interface StateChange {
  state?: string
  /** Multi-states. */
  set: string[]
  unset: string[]
}

export type Template = { engine: 'jinja2'; path: string } | { engine: 'python'; path: string; entrypoint: string }

export interface MappingRule extends ComponentName {
  action: 'add' | 'remove'
}

export type InternalScriptName =
  | 'bundle_switch'
  | 'bundle_revert'
  | 'before_upgrade_clean'
  | 'hc_apply'
  | 'config_apply'
  | 'service_manage'
  | 'host_manage'
  | 'host_group_manage'
  | 'reboot'

export type Script = {
  name: string
  displayName: string
  params: Mapping
  onFail: StateChange
  allowToTerminate: boolean
} & ({ type: 'ansible' | 'python'; script: string } | { type: 'internal'; script: InternalScriptName })

export interface ScriptGroup {
  type: 'group'
  name: string
  displayName: string
  execution: 'sequential' | 'parallel'
  scripts: ScriptEntry[]
}

export type ScriptEntry = Script | ScriptGroup

export interface Action {
  name: string
  displayName: string
  description: string
  /** `disclaimer` is a text to confirm before launch. */
  uiOptions: Mapping
  venv: string
  masking: Masking
  onSuccess: StateChange
  onFail: StateChange
  /** The launch form; empty without one, or with a `configTemplate`. */
  config: Parameter[]
  /** From `config_template` or `config_jinja`. */
  configTemplate?: Template
  /** Empty with a `scriptsTemplate`. A `type: job` action is one script that bears the action's name. */
  scripts: ScriptEntry[]
  /** From `scripts_template` or `scripts_jinja`. */
  scriptsTemplate?: Template
  wizardTemplate?: Template
  /** The bundle's `hc_acl`; empty without one. */
  mappingRules: MappingRule[]
  allowToTerminate: boolean
  hostAction: boolean
  allowForActionHostGroup: boolean
  allowInMaintenanceMode: boolean
}

export interface VersionBound {
  version: string
  /** The version itself is outside the range. */
  strict: boolean
}

export interface VersionRange {
  min?: VersionBound
  max?: VersionBound
}

export interface Upgrade {
  name: string
  displayName: string
  description: string
  versions: VersionRange
  fromEditions: 'any' | string[]
  availableStates: States
  /** The state after an upgrade that has no `action`. */
  stateOnSuccess?: string
  /** Present when the upgrade has scripts. */
  action?: Action
}

export interface Import {
  /** The prototype name of the exporting cluster or service. */
  name: string
  versions: VersionRange
  required: boolean
  multibind: boolean
  /** The importer's own groups that stand in while nothing is bound. */
  defaultGroups: string[]
}
