import type { ConfigView, RevisionSummary, SaveResult, ValueDifference } from '../../../shared/contract/config.ts'
import { flatten, storedFields, valueOf, type FlatValues } from '../../../shared/form-fields.ts'
import type { FormValues, Parameter, ValueChange } from '../../../shared/parameters.ts'
import { Refusal } from '../../../shared/problem.ts'
import { editsOf } from '../../bundles/parameters/changes.ts'
import { describeForm } from '../../bundles/parameters/describe-form.ts'
import { editForm, type Form } from '../../bundles/parameters/edit-form.ts'
import type { ObjectRow } from '../../store/schema/topology.ts'
import type { Store } from '../../store/store.ts'
import { flaggingOutdated } from '../concerns/outdated.ts'
import { readConfigs } from './current.ts'
import { listRevisions, readRevision, saveRevision, type DocumentAddress, type RevisionNote } from './revisions.ts'
import { CONFIG_DOCUMENT, diffSnapshots, exposedPaths, snapshotOf, withheldNote, type Snapshot } from './snapshot.ts'
import { variantCandidates } from './variants.ts'

export interface ConfigNote extends RevisionNote {
  /** The change comes from the bundle's own script or playbook, which read-only parameters do not bind. */
  byBundle?: boolean
}

function addressOf({ id, originalId }: ObjectRow, groupId?: number): DocumentAddress {
  return { objectId: originalId ?? id, groupId, document: CONFIG_DOCUMENT }
}

export function formOf(store: Store, object: ObjectRow): Form & { revision: number } {
  const { parameters = [], values = new Map(), revision = 0 } = readConfigs(store, [object.id]).get(object.id) ?? {}
  return { parameters, stored: values, candidates: variantCandidates(store, object), state: object.state, revision }
}

export function viewConfig(store: Store, object: ObjectRow): ConfigView {
  const form = formOf(store, object)
  return { ...describeForm(form), revision: form.revision, originalId: object.originalId }
}

export function configHistory(store: Store, object: ObjectRow, groupId?: number): RevisionSummary[] {
  return listRevisions(store, addressOf(object, groupId))
}

export function diffConfig(
  store: Store,
  object: ObjectRow,
  from: number,
  to: number,
  groupId?: number,
): ValueDifference[] {
  const read = (number: number): Snapshot => readRevision(store, addressOf(object, groupId), number)
  const { parameters, stored } = formOf(store, object)
  return diffSnapshots(read(from), read(to), snapshotOf(parameters, stored).secrets)
}

function revise(
  store: Store,
  object: ObjectRow,
  note: ConfigNote,
  reach: 'all' | 'edited',
  editsFor: (parameters: readonly Parameter[]) => FlatValues,
): SaveResult {
  if (object.originalId !== null) {
    throw new Refusal(
      'invalid',
      `${object.name} is a duplicate and uses its original's configuration. Change it there.`,
    )
  }
  const revised = (): Snapshot => {
    const form = formOf(store, object)
    if (form.parameters.length === 0) throw new Refusal('invalid', `${object.name} has no configuration.`)
    const state = note.byBundle ? undefined : form.state
    return snapshotOf(form.parameters, editForm({ ...form, state }, editsFor(form.parameters), reach))
  }
  return flaggingOutdated(store, object.id, note, () => saveRevision(store, addressOf(object), note, revised))
}

/** Checks the whole configuration. Values that are omitted stay as they are. */
export function saveConfig(store: Store, object: ObjectRow, form: FormValues, note: ConfigNote): SaveResult {
  return revise(store, object, note, 'all', (parameters) => flatten(parameters, form))
}

/** Checks only the values that are named. */
export function changeConfig(
  store: Store,
  object: ObjectRow,
  changes: readonly ValueChange[],
  note: ConfigNote,
): SaveResult {
  return revise(store, object, note, 'edited', (parameters) => editsOf(parameters, changes))
}

/** Parameters that the bundle has gained since that revision take their defaults, as do secrets that it would now show. */
export function restoreConfig(store: Store, object: ObjectRow, revision: number, note: ConfigNote): SaveResult {
  const snapshot = readRevision<Snapshot>(store, addressOf(object), revision)
  const exposed = exposedPaths(snapshot, formOf(store, object).parameters)
  const old = new Map(snapshot.values.filter(([path]) => !exposed.has(path)))
  const message = withheldNote(note.message || `Restore revision ${revision}`, exposed)
  return revise(store, object, { ...note, message }, 'all', (parameters) => {
    return new Map(storedFields(parameters, old).map((field) => [field.path, valueOf(field, old)]))
  })
}
