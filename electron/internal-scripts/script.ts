import type { MappingDelta } from '../../shared/model.ts'
import type { Mapping } from '../../shared/value.ts'
import type { Action } from '../bundles/adcm/model.ts'
import type { Store } from '../store/store.ts'
import type { TopologyObject } from '../topology/objects.ts'

export interface ScriptCall {
  store: Store
  /** The object whose prototype defines the action. */
  owner: TopologyObject
  action: Action
  params: Mapping
  /** The run's changes to the mapping. */
  delta: MappingDelta
}

export interface ScriptOutcome {
  /** The lines of the job's log. */
  log: string[]
  /** The run's delta from here on, if the script changed it. */
  delta?: MappingDelta
}

/** Runs inside one transaction, so throwing a `Refusal` undoes all of it. */
export type InternalScript = (call: ScriptCall) => ScriptOutcome
