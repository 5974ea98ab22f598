import type { ValueDifference } from '../../../shared/contract/config.ts'
import { fieldsOf, storedFields, valueOf, type FlatValues } from '../../../shared/form-fields.ts'
import { isSecret, type Parameter } from '../../../shared/parameters.ts'
import { sameValue, type Value } from '../../../shared/value.ts'
import { listed } from '../../../shared/words.ts'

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

/** The paths that hold a secret in the snapshot, and that these parameters would show. */
export function exposedPaths({ values, secrets }: Snapshot, parameters: readonly Parameter[]): Set<string> {
  const held = new Set(values.filter(([, value]) => value !== null).map(([path]) => path))
  const plain = fieldsOf(parameters).filter(({ parameter }) => !isSecret(parameter))
  return held.intersection(new Set(secrets)).intersection(new Set(plain.map(({ path }) => path)))
}

/** Says in a restored revision's message which values were left out. */
export function withheldNote(message: string, exposed: ReadonlySet<string>): string {
  return exposed.size === 0 ? message : `${message} (without ${listed([...exposed])}, secret then and not now)`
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
