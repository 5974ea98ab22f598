import type { ValueDifference } from '../../../shared/contract/config.ts'
import { storedFields, valueOf, type FlatValues } from '../../../shared/form-fields.ts'
import { isSecret, type Parameter } from '../../../shared/parameters.ts'
import { sameValue, type Value } from '../../../shared/value.ts'

export const CONFIG_DOCUMENT = 'config'

/** The content of a revision. It says itself what is secret, since a later bundle may no longer know the parameter. */
export type Snapshot = { values: [path: string, value: Value][]; secrets: string[] }

export function snapshotOf(parameters: readonly Parameter[], values: FlatValues): Snapshot {
  const fields = storedFields(parameters, values)
  return {
    values: fields.map((field) => [field.path, valueOf(field, values)]),
    secrets: fields.filter(({ parameter }) => isSecret(parameter)).map(({ path }) => path),
  }
}

export function diffSnapshots(from: Snapshot, to: Snapshot, alsoSecret: readonly string[]): ValueDifference[] {
  const [before, after] = [new Map(from.values), new Map(to.values)]
  const secrets = new Set([...from.secrets, ...to.secrets, ...alsoSecret])
  return [...new Set([...after.keys(), ...before.keys()])].flatMap((path) => {
    const [old, next] = [before.get(path), after.get(path)]
    if (old !== undefined && next !== undefined && sameValue(old, next, true)) return []
    const shown = (side: Value): Value => (secrets.has(path) && side !== null ? { __secret: 'stored' } : side)
    return [
      { path, ...(old !== undefined && { before: shown(old) }), ...(next !== undefined && { after: shown(next) }) },
    ]
  })
}
