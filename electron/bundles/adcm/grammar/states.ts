import type { Action, StateChange, StateCondition, States } from '../model.ts'
import type { Field } from './field.ts'

export function readStates(field: Field): States | undefined {
  if (!field.given) return undefined
  if (field.value === 'any') return 'any'
  if (typeof field.value !== 'string') return field.texts()
  return field.report('States are "any" or a list.', `Write [${field.value}].`)
}

/** A bare name stands for the state alone. */
export function readStateChange(field: Field): StateChange {
  if (typeof field.value === 'string') return { state: field.value || undefined, set: [], unset: [] }
  field.has([], ['state', 'multi_state'])
  const multiState = field.get('multi_state')
  multiState.has([], ['set', 'unset'])
  return {
    state: field.get('state').text() || undefined,
    set: multiState.get('set').texts(),
    unset: multiState.get('unset').texts(),
  }
}

function readCondition(field: Field): StateCondition {
  const [available, unavailable] = [field.get('available').filled(), field.get('unavailable').filled()]
  if (field.has([], ['available', 'unavailable']) && field.entries().length === 0) {
    field.report('The condition is empty.', 'Give it "available" or "unavailable".')
  }
  field.exclusive(['available', 'unavailable'])
  return { available: readStates(available) ?? 'any', unavailable: readStates(unavailable) ?? [] }
}

/** From `masking` if that key is written, otherwise from `states`. With neither, the action is never available. */
export function readTransitions(action: Field): Pick<Action, 'masking' | 'onSuccess' | 'onFail'> {
  const [masking, states] = [action.get('masking'), action.get('states')]
  masking.has([], ['state', 'multi_state'])
  const state = readCondition(masking.get('state'))
  const available = readStates(states.get('available')) ?? []
  const outcome = (key: string): StateChange => {
    const own = readStateChange(action.get(key))
    return states.get(key).text() && !masking.written ? readStateChange(states.get(key)) : own
  }
  return {
    masking: {
      state: masking.written ? state : { available, unavailable: [] },
      multiState: readCondition(masking.get('multi_state')),
    },
    onSuccess: outcome('on_success'),
    onFail: outcome('on_fail'),
  }
}
