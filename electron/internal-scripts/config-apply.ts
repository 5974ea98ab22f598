import { Refusal } from '../../shared/problem.ts'
import { listed } from '../../shared/words.ts'
import { readConfigApply } from '../bundles/adcm/grammar/config-apply.ts'
import { readScriptParams } from '../bundles/adcm/rendered.ts'
import type { ConfigChange } from '../bundles/adcm/script-params.ts'
import { changeConfig } from '../topology/config/object-config.ts'
import { resolveTarget } from '../topology/object-target.ts'
import { displayNameOf } from '../topology/objects.ts'
import { revisionNote, storableChanges } from './config-changes.ts'
import type { Change, ScriptCall, ScriptOutcome } from './script.ts'

function applyChange(call: ScriptCall, { object, parameters }: ConfigChange): Change[] {
  if (object.type === 'adcm') throw new Refusal('invalid', 'Windlass has none of the settings of an "adcm" object.')
  const target = resolveTarget(call.store, call.owner, object)
  if (!changeConfig(call.store, target, storableChanges(parameters), revisionNote(call)).changed) return []
  const [keys, name] = [listed(parameters.map(({ key }) => key)), displayNameOf(target)]
  return [{ planned: `${keys} to set on ${name}`, done: `${keys} set on ${name}` }]
}

export function configApply(call: ScriptCall): ScriptOutcome {
  return {
    changes: readScriptParams(call.params, readConfigApply).flatMap((change) => applyChange(call, change)),
    unchanged: 'the configuration was updated earlier',
  }
}
