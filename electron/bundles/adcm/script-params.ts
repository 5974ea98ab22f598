import type { HostGroupType } from '../../../shared/model.ts'
import type { ValueChange } from '../../../shared/parameters.ts'
import type { MappingRule } from './model.ts'

// The params of the internal scripts, once they are checked.

/** An object as seen from an action's owner. What is left out comes from the owner. */
export type ObjectTarget =
  | { type: 'cluster' | 'provider' }
  | { type: 'service'; service?: string }
  | { type: 'component'; service?: string; component?: string }
  | { type: 'host'; hostId?: number }

export interface GroupAddress {
  type: HostGroupType
  name: string
  object: ObjectTarget
}

/** Without an `object`, the group is looked for on the action's owner and then on its cluster. */
export type GroupReference = Omit<GroupAddress, 'object'> & { object?: ObjectTarget }

/** Without a `cluster`, the cluster of the action's owner. */
export interface ClusterSelector {
  type: 'cluster' | 'service' | 'component'
  cluster?: string
  service?: string
  component?: string
}

export type HostSelector = ClusterSelector | { type: 'host'; name: string } | GroupAddress

export interface HostManageParams {
  operation: 'add_duplicates' | 'remove_duplicates' | 'add_to_groups'
  source: HostSelector[]
  /** Names of clusters. None stands for the cluster of the action's owner. */
  targets: string[]
  mappingRules: MappingRule[]
  groups: GroupReference[]
}

export interface WantedGroup extends GroupAddress {
  description: string
  /** Names. Absent leaves the members alone, and an empty list empties the group. */
  hosts?: string[]
  parameters: ValueChange[]
}

export interface HostGroupManageParams {
  operation: 'add' | 'remove'
  groups: WantedGroup[]
}

export interface ConfigChange {
  /** `adcm` stands for ADCM's own settings. */
  object: ObjectTarget | { type: 'adcm' }
  parameters: ValueChange[]
}
