import { objectType } from '../../../../shared/model.ts'
import type { ConfigChange } from '../script-params.ts'
import type { Field } from './field.ts'
import { hasParams, readDistinct, readObjectTarget, readValueChanges, someItems } from './script-values.ts'

function readChange(field: Field): ConfigChange | undefined {
  if (!field.has(['object', 'parameters'])) return undefined
  const target = field.get('object')
  const parameters = readValueChanges(someItems(field.get('parameters')))
  if (target.get('type').value === 'adcm' && target.has(['type'])) return { object: { type: 'adcm' }, parameters }
  const object = readObjectTarget(target, objectType.options)
  return object && { object, parameters }
}

export function readConfigApply(params: Field): ConfigChange[] {
  if (!hasParams(params) || !params.has(['changes'])) return []
  return readDistinct(someItems(params.get('changes')), readChange, ({ object }) => object, 'object')
}
