import type { ConfigView, SaveResult } from '../../../shared/contract/config.ts'
import { fieldsOf, flatten, isChosen, valueOf } from '../../../shared/form-fields.ts'
import type { FormValues } from '../../../shared/parameters.ts'
import { refuseIfAny } from '../../../shared/problem.ts'
import { describeForm } from '../../bundles/parameters/describe-form.ts'
import type { HostGroupRow } from '../../store/schema/topology.ts'
import type { Store } from '../../store/store.ts'
import { getObject } from '../objects.ts'
import { formOf, type ConfigNote } from './object-config.ts'
import { isCustomizable, overridesAddress, reviseOverrides } from './overrides.ts'
import { currentGroupRevisions, readRevision } from './revisions.ts'
import { exposedPaths, withheldNote, type Snapshot } from './snapshot.ts'

// A config host group's overrides as a form.

export function viewGroupConfig(store: Store, group: HostGroupRow): ConfigView {
  const form = formOf(store, getObject(store, group.ownerId))
  const { number, content } = currentGroupRevisions<Snapshot>(store, [group.id]).get(group.id)!
  return {
    ...describeForm({ ...form, stored: new Map([...form.stored, ...content.values]) }),
    revision: number,
    originalId: null,
    overrides: { own: content.values.map(([path]) => path), inherited: describeForm(form).values },
  }
}

/** Exactly the paths in `own` are the group's afterwards. One that `submitted` omits keeps the value that it has. */
export function saveGroupConfig(
  store: Store,
  group: HostGroupRow,
  submitted: FormValues,
  own: readonly string[],
  note: ConfigNote,
): SaveResult {
  return reviseOverrides(store, group, note, ({ parameters, stored }, before) => {
    const values = new Map([...stored, ...before, ...flatten(parameters, submitted)])
    const fields = new Map(fieldsOf(parameters).map((field) => [field.path, field]))
    refuseUnknown(own, fields)
    const chosen = own.map((path) => fields.get(path)!).filter((field) => isChosen(field, values))
    return {
      set: new Map(chosen.map((field) => [field.path, valueOf(field, values)])),
      released: [...new Set(before.keys()).difference(new Set(own))],
    }
  })
}

function refuseUnknown(paths: readonly string[], fields: ReadonlyMap<string, unknown>): void {
  refuseIfAny(
    paths.filter((path) => !fields.has(path)).map((field) => ({ field, message: 'There is no such parameter.' })),
    'Some values are not valid.',
  )
}

/** Lets the paths follow the owner again. The path of a group stands for all that it holds. */
export function releaseOverrides(
  store: Store,
  group: HostGroupRow,
  paths: readonly string[],
  note: ConfigNote,
): SaveResult {
  return reviseOverrides(store, group, note, ({ parameters }, own) => {
    refuseUnknown(paths, new Map(fieldsOf(parameters).map((field) => [field.path, field])))
    const isNamed = (path: string): boolean => paths.some((named) => `${path}/`.startsWith(`${named}/`))
    return { set: new Map(), released: [...own.keys()].filter(isNamed) }
  })
}

/** What the bundle no longer lets a group override is left out, as are secrets that it would now show. */
export function restoreOverrides(store: Store, group: HostGroupRow, revision: number, note: ConfigNote): SaveResult {
  const snapshot = readRevision<Snapshot>(store, overridesAddress(group), revision)
  const exposed = exposedPaths(snapshot, formOf(store, getObject(store, group.ownerId)).parameters)
  const old = new Map(snapshot.values.filter(([path]) => !exposed.has(path)))
  const message = withheldNote(note.message || `Restore revision ${revision}`, exposed)
  return reviseOverrides(store, group, { ...note, message }, ({ parameters, stored }, own) => {
    const values = new Map([...stored, ...old])
    const fields = fieldsOf(parameters).filter(
      (field) => old.has(field.path) && isCustomizable(field) && isChosen(field, values),
    )
    return {
      set: new Map(fields.map(({ path }) => [path, old.get(path)!])),
      released: [...own.keys()].filter((path) => !old.has(path)),
    }
  })
}
