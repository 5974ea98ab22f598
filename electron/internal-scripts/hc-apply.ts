import { counted } from '../../shared/words.ts'
import { readHcApply } from '../bundles/adcm/grammar/mapping-rules.ts'
import { readScriptParams } from '../bundles/adcm/rendered.ts'
import { readTopology } from '../topology/cluster-topology.ts'
import { sizeOf, splitByRules, uncommitted } from '../topology/mapping-delta.ts'
import { clusterIdOf } from '../topology/objects.ts'
import { applyDelta } from '../topology/placements.ts'
import { countedChange, type ScriptCall, type ScriptOutcome } from './script.ts'

/** Commits the part of the run's delta that the rules name. The delta stays, so later playbooks still see its groups. */
export function hcApply({ store, owner, action, params, delta }: ScriptCall): ScriptOutcome {
  const listed = readScriptParams(params, readHcApply)
  const rules = listed.length > 0 ? listed : action.mappingRules
  const topology = readTopology(store, clusterIdOf(owner)!)
  const pending = uncommitted(topology, delta)
  if (rules.length === 0) {
    const remedy = 'List their components under "rules".'
    return {
      changes: [],
      unchanged: 'it has no rules to apply',
      warnings:
        sizeOf(pending) > 0 ? [`It leaves ${counted(sizeOf(pending), 'mapping change')} uncommitted. ${remedy}`] : [],
    }
  }
  const { added, removed } = applyDelta(store, splitByRules(topology, pending, rules).covered)
  return {
    changes: [
      ...countedChange(added, 'placement', ['add', 'added'], ' to the mapping'),
      ...countedChange(removed, 'placement', ['remove', 'removed'], ' from the mapping'),
    ],
    unchanged: 'the mapping was committed earlier',
  }
}
