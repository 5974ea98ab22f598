import type { MappingDelta } from '../../shared/model.ts'
import type { Mapping } from '../../shared/value.ts'
import { counted } from '../../shared/words.ts'
import type { Action } from '../bundles/adcm/model.ts'
import type { Store } from '../store/store.ts'
import type { TopologyObject } from '../topology/objects.ts'

export interface ScriptCall {
  store: Store
  /** The object whose prototype defines the action. */
  owner: TopologyObject
  action: Pick<Action, 'displayName' | 'mappingRules'>
  params: Mapping
  /** The run's changes to the mapping. */
  delta: MappingDelta
  /** In an upgrade: the new bundle. */
  upgradeTo?: number
}

/** One thing that a script changes, as a clause for the preview and one for the log. Neither holds an id or a value. */
export interface Change {
  planned: string
  done: string
}

export interface ScriptOutcome {
  changes: Change[]
  /** What to say if there are no changes: "the groups were removed earlier". */
  unchanged: string
  warnings?: string[]
  /** The run's delta from here on, if the script changed it. */
  delta?: MappingDelta
}

/** Writes only to the store, so that a transaction can undo all of it: after a `Refusal`, and after a preview. */
export type InternalScript = (call: ScriptCall) => ScriptOutcome

/** "3 hosts to map" and "3 hosts mapped", or no change if there are none. */
export function countedChange(count: number, noun: string, [planned, done]: [string, string], rest = ''): Change[] {
  const subject = counted(count, noun)
  return count === 0 ? [] : [{ planned: `${subject} to ${planned}${rest}`, done: `${subject} ${done}${rest}` }]
}

export function previewOf({ changes, unchanged }: ScriptOutcome): string {
  return changes.length > 0 ? `${changes.map(({ planned }) => planned).join('; ')}.` : `Nothing to do: ${unchanged}.`
}

export function logOf(name: string, { changes, unchanged, warnings = [] }: ScriptOutcome): string[] {
  const result = changes.length > 0 ? changes.map(({ done }) => done).join('; ') : `but ${unchanged}`
  return [
    ...warnings.map((warning) => `Warning: ${warning}`),
    `The script \`${name}\` completed successfully, ${result}.`,
  ]
}
