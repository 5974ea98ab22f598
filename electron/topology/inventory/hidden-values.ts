import { Refusal } from '../../../shared/problem.ts'
import { kindOf, type Mapping, type Value } from '../../../shared/value.ts'
import { mapScalars } from '../../formats/inventory/secrets.ts'

const STAND_IN = /^<hidden (\d+)>$/

/** Puts a numbered stand-in for each password and vault value, so that an editor may move lines about. */
export function hideSecrets(vars: Mapping, encrypted: boolean): { shown: Value; hidden: Value[] } {
  const hidden: Value[] = []
  const shown = mapScalars(vars, (scalar, secret) => (secret ? `<hidden ${hidden.push(scalar)}>` : scalar), encrypted)
  return { shown, hidden }
}

/** Refuses an edit that would bring a hidden value into view. */
export function restoreSecrets(edited: Mapping, hidden: readonly Value[], encrypted = false): Mapping {
  return mapScalars(
    edited,
    (scalar, secret) => {
      const match = typeof scalar === 'string' && STAND_IN.exec(scalar)
      if (!match) return scalar
      const value = hidden[Number(match[1]) - 1]
      if (value !== undefined && (secret || kindOf(value) === 'vault')) return value
      throw new Refusal('invalid', `${match[0]} stands for no hidden value in this place. Type the value itself.`)
    },
    encrypted,
  ) as Mapping
}
