import { and, eq } from 'drizzle-orm'
import { fieldsOf, type Field, type FlatValues } from '../../../shared/form-fields.ts'
import type { Parameter, ValueFate } from '../../../shared/parameters.ts'
import { sameValue, type Value } from '../../../shared/value.ts'
import { checkValue } from '../../bundles/parameters/check-value.ts'
import { hostGroups } from '../../store/schema/topology.ts'
import { isAmong } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import { readGroups } from '../host-groups/groups.ts'
import { isCustomizable, overridesSnapshot } from './overrides.ts'
import { currentGroupRevisions } from './revisions.ts'
import { exposedPaths, type Snapshot } from './snapshot.ts'

interface CarriedOverrides {
  objectId: number
  group: { id: number; name: string }
  fates: ValueFate[]
  content: Snapshot
}

const NO_LONGER_SECRET: Omit<ValueFate, 'path'> = {
  fate: 'reset',
  lost: true,
  message: 'It is no longer a secret, so the override is dropped rather than shown.',
}

function fateOf(old: Field | undefined, next: Field | undefined, value: Value): Omit<ValueFate, 'path'> | undefined {
  if (!next) return { fate: 'removed', lost: true, message: 'It is gone, and so is the override.' }
  if (!isCustomizable(next)) return { fate: 'reset', lost: true, message: 'A group may no longer override it.' }
  const [fault] = checkValue({ ...next.parameter, required: false }, value)
  if (fault === undefined) return undefined
  return old?.parameter.type === next.parameter.type && next.parameter.type !== 'selection_group'
    ? { fate: 'invalid', lost: false, message: `It is kept but must be corrected. ${fault}` }
    : { fate: 'reset', lost: true, message: `The override no longer fits, so it follows the owner. ${fault}` }
}

/** What changed parameters mean for the objects' config host groups. Those unaffected are left out. */
export function planOverridesCarryOver(
  store: Store,
  objectIds: readonly number[],
  from: readonly Parameter[],
  to: readonly Parameter[],
): CarriedOverrides[] {
  const groups = readGroups(
    store,
    and(isAmong(hostGroups.ownerId, objectIds), eq(hostGroups.type, 'config_host_group')),
  )
  const overrides = currentGroupRevisions<Snapshot>(
    store,
    groups.map(({ id }) => id),
  )
  const [before, after] = [from, to].map((list) => new Map(fieldsOf(list).map((field) => [field.path, field])))
  return groups.flatMap(({ id, name, ownerId }) => {
    const stored = overrides.get(id)!.content
    const own: FlatValues = new Map(stored.values)
    const exposed = exposedPaths(stored, to)
    const fates = [...own].flatMap(([path, value]) => {
      const fate = exposed.has(path) ? NO_LONGER_SECRET : fateOf(before!.get(path), after!.get(path), value)
      return fate ? { path, ...fate } : []
    })
    const lost = new Set(fates.filter((fate) => fate.lost).map(({ path }) => path))
    const content = overridesSnapshot(to, new Map([...own].filter(([path]) => !lost.has(path))))
    const unaffected = fates.length === 0 && sameValue(content, stored, true)
    return unaffected ? [] : { objectId: ownerId, group: { id, name }, fates, content }
  })
}
