import type { MappingDelta } from '../../../shared/model.ts'
import type { FormValues, Parameter } from '../../../shared/parameters.ts'
import type { Action, StateChange } from '../../bundles/adcm/model.ts'
import type { TopologyObject } from '../../topology/objects.ts'
import type { RunGroups } from './groups.ts'
import type { ScriptStep } from './script-steps.ts'

/** All that a run of an action fixes at launch, and the mapping delta that it carries along. */
export interface ActionState extends RunGroups {
  action: Action
  ownerId: number
  /** Set once a playbook has deleted the owner, since the later scripts still run. */
  deletedOwner?: TopologyObject
  /** The host of a host action. */
  targetHostId: number | null
  /** The action host group that it was launched on. */
  groupId?: number
  /** For an upgrade: the new bundle, and the upgrade's place in its list. */
  upgradeTo?: number
  upgradeIndex?: number
  blocking: boolean
  /** The bundle's immutable copy. */
  root: string
  steps: ScriptStep[]
  launchForm: { parameters: Parameter[]; form: FormValues } | null
  verbose: boolean
  /** The delta before any script changed it. */
  launchDelta: MappingDelta
  /** How a run that did not succeed left its owner, and what takes that back. A resume starts with the earlier run's. */
  parting?: { standing: string; undo: StateChange }
}
