import type { Masking, StateCondition, States } from '../../bundles/adcm/model.ts'

function matches(states: States, present: readonly string[]): boolean {
  return states === 'any' || states.some((state) => present.includes(state))
}

function passes({ available, unavailable }: StateCondition, present: readonly string[]): boolean {
  return matches(available, present) && !matches(unavailable, present)
}

export function isAvailable(masking: Masking, owner: { state: string; multiState: readonly string[] }): boolean {
  return passes(masking.state, [owner.state]) && passes(masking.multiState, owner.multiState)
}
