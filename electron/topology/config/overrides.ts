import type { SaveResult } from '../../../shared/contract/config.ts'
import { fieldsOf, holdsValue, type Field, type FlatValues } from '../../../shared/form-fields.ts'
import { isSecret, type Parameter, type ValueChange } from '../../../shared/parameters.ts'
import { refuseIfAny, type Problem } from '../../../shared/problem.ts'
import { editsOf } from '../../bundles/parameters/changes.ts'
import { editForm, missingValues, type Form } from '../../bundles/parameters/edit-form.ts'
import type { HostGroupRow } from '../../store/schema/topology.ts'
import type { Store } from '../../store/store.ts'
import { flaggingOutdated } from '../concerns/outdated.ts'
import { getObject } from '../objects.ts'
import { formOf, type ConfigNote } from './object-config.ts'
import { appendRevisions, currentGroupRevisions, saveRevision, type DocumentAddress } from './revisions.ts'
import { CONFIG_DOCUMENT, type Snapshot } from './snapshot.ts'

// A config host group stores only the values that are its own. Every other path follows the owner.

export function overridesAddress({ id, ownerId }: HostGroupRow): DocumentAddress {
  return { objectId: ownerId, groupId: id, document: CONFIG_DOCUMENT }
}

export function isCustomizable(field: Field): boolean {
  return holdsValue(field) && field.parameter.groupCustomization
}

export function overridesSnapshot(parameters: readonly Parameter[], own: FlatValues): Snapshot {
  const fields = fieldsOf(parameters).filter(({ path }) => own.has(path))
  return {
    values: fields.map(({ path }) => [path, own.get(path)!]),
    secrets: fields.filter(({ parameter }) => isSecret(parameter)).map(({ path }) => path),
  }
}

export function createOverrides(store: Store, group: HostGroupRow, author: string | null): void {
  const content = overridesSnapshot([], new Map())
  appendRevisions(store, [{ ...overridesAddress(group), content }], { message: 'Follow the owner', author })
}

/** Each group's own values, secrets included. */
export function readOverrides(store: Store, groupIds: Iterable<number>): Map<number, FlatValues> {
  const current = currentGroupRevisions<Snapshot>(store, groupIds)
  return new Map([...current].map(([id, { content }]) => [id, new Map(content.values)]))
}

export interface OverrideEdits {
  /** These become the group's own, even where they equal the owner's. */
  set: FlatValues
  /** These follow the owner again. */
  released: readonly string[]
}

function uncustomizable(parameters: readonly Parameter[], paths: ReadonlySet<string>): Problem[] {
  return fieldsOf(parameters)
    .filter((field) => paths.has(field.path) && !isCustomizable(field))
    .map(({ path }) => ({ field: path, message: 'The bundle does not let a config host group override it.' }))
}

/** `form` is the owner's. */
function editOverrides(form: Form, before: FlatValues, { set, released }: OverrideEdits): FlatValues {
  const { parameters } = form
  refuseIfAny(uncustomizable(parameters, new Set(set.keys())), 'Some values cannot be overridden.')
  const own = new Map(before)
  for (const path of released) own.delete(path)
  const values = editForm({ ...form, stored: new Map([...form.stored, ...own]) }, set, 'edited')
  for (const path of set.keys()) own.set(path, values.get(path) ?? null)
  // What the owner lacks too is the owner's issue, and must not block its groups.
  const ownerLacks = new Set(missingValues(parameters, form.stored))
  const lacking = missingValues(parameters, values).filter((path) => !ownerLacks.has(path))
  refuseIfAny(
    lacking.map((field) => ({ field, message: 'A value is required.' })),
    'Some values are not valid.',
  )
  return own
}

export function reviseOverrides(
  store: Store,
  group: HostGroupRow,
  note: ConfigNote,
  editsFor: (form: Form, own: FlatValues) => OverrideEdits,
): SaveResult {
  const revised = (current: Snapshot | undefined): Snapshot => {
    const form = { ...formOf(store, getObject(store, group.ownerId)), ...(note.byBundle && { state: undefined }) }
    const own = new Map(current?.values)
    return overridesSnapshot(form.parameters, editOverrides(form, own, editsFor(form, own)))
  }
  return flaggingOutdated(store, group.ownerId, note, () => saveRevision(store, overridesAddress(group), note, revised))
}

/** Makes the named values the group's own. Its other overrides stay. */
export function setOverrides(
  store: Store,
  group: HostGroupRow,
  changes: readonly ValueChange[],
  note: ConfigNote,
): SaveResult {
  return reviseOverrides(store, group, note, ({ parameters }) => ({ set: editsOf(parameters, changes), released: [] }))
}
