import { randomBytes, randomUUID } from 'node:crypto'
import type { ConfigView, RevisionSummary, SaveResult, ValueDifference } from '../../../shared/contract/config.ts'
import { flatten, type FlatValues } from '../../../shared/form-fields.ts'
import { placeholderIn, type FormValues, type ValueChange } from '../../../shared/parameters.ts'
import { refuseIfAny, type Problem } from '../../../shared/problem.ts'
import { barrierTo } from '../../../shared/restrictions.ts'
import { sameValue, type Value } from '../../../shared/value.ts'
import type { FuelPlugin, Setting } from '../../bundles/fuel/model.ts'
import { editsOf } from '../../bundles/parameters/changes.ts'
import { describeForm } from '../../bundles/parameters/describe-form.ts'
import { editForm, type Form } from '../../bundles/parameters/edit-form.ts'
import { compilePythonRegex } from '../../formats/python-regex.ts'
import type { Store } from '../../store/store.ts'
import { currentRevisions, listRevisions, readRevision, saveRevision } from '../config/revisions.ts'
import type { DocumentAddress, RevisionNote } from '../config/revisions.ts'
import { diffSnapshots, snapshotOf, type Snapshot } from '../config/snapshot.ts'

function generated({ generator }: Setting): Value {
  if (generator === undefined) return null
  return generator === 'uuid4' ? randomUUID() : randomBytes(12).toString('hex')
}

/** A setting that is hidden or disabled cannot be mended, so it is not checked. */
function patternProblems(setting: Setting, values: FlatValues): Problem[] {
  const { name, check } = setting
  const text = values.get(name) ?? ''
  if (!check || typeof text !== 'string' || barrierTo(setting, values)) return []
  return compilePythonRegex(check.pattern).search(text) ? [] : [{ field: name, message: check.error }]
}

/** One save may lift a restriction and change the setting, or change the setting and then restrict it. */
function changeProblems(setting: Setting, before: FlatValues, after: FlatValues): Problem[] {
  const barrier = barrierTo(setting, before) && barrierTo(setting, after)
  if (!barrier) return patternProblems(setting, after)
  return [{ field: setting.name, message: barrier.message || 'The other settings do not let it be changed.' }]
}

/** One plugin's settings on one cluster, with their history. */
export class PluginSettings {
  readonly #store: Store
  readonly #address: DocumentAddress
  readonly #settings: Setting[]

  constructor(store: Store, clusterId: number, { name, settings }: FuelPlugin) {
    this.#store = store
    this.#address = { objectId: clusterId, document: `plugins/${name}` }
    this.#settings = settings
  }

  /** Secrets included. */
  values(): FlatValues {
    return this.#current().stored
  }

  problems(): Problem[] {
    const values = this.values()
    return this.#settings.flatMap((setting) => patternProblems(setting, values))
  }

  view(): ConfigView {
    const form = this.#current()
    return { ...describeForm(form), revision: form.revision, originalId: null }
  }

  history(): RevisionSummary[] {
    return listRevisions(this.#store, this.#address)
  }

  diff(from: number, to: number): ValueDifference[] {
    return diffSnapshots(this.#read(from), this.#read(to), snapshotOf(this.#settings, new Map()).secrets)
  }

  /** Records the defaults of the settings that have no value yet. */
  complete(note: RevisionNote): SaveResult {
    return this.#revise(note, ({ stored }) => {
      return new Map(this.#settings.map((setting) => [setting.name, stored.get(setting.name) ?? generated(setting)]))
    })
  }

  save(form: FormValues, note: RevisionNote): SaveResult {
    return this.#edit(flatten(this.#settings, form), note)
  }

  change(changes: readonly ValueChange[], note: RevisionNote): SaveResult {
    return this.#edit(editsOf(this.#settings, changes), note)
  }

  restore(revision: number, note: RevisionNote): SaveResult {
    const message = note.message || `Restore revision ${revision}`
    return this.#revise({ ...note, message }, () => new Map(this.#read(revision).values))
  }

  #read(revision: number): Snapshot {
    return readRevision(this.#store, this.#address, revision)
  }

  #current(): Form & { revision: number } {
    const { objectId, document } = this.#address
    const current = currentRevisions<Snapshot>(this.#store, [objectId], document).get(objectId)
    const stored = new Map(snapshotOf(this.#settings, new Map(current?.content.values)).values)
    return { parameters: this.#settings, stored, candidates: () => [], revision: current?.number ?? 0 }
  }

  #revise(note: RevisionNote, valuesFrom: (form: Form) => FlatValues): SaveResult {
    return saveRevision(this.#store, this.#address, note, () => snapshotOf(this.#settings, valuesFrom(this.#current())))
  }

  /** Only what changes is checked, so that a long form can be filled in over several saves. */
  #edit(submitted: FlatValues, note: RevisionNote): SaveResult {
    return this.#revise(note, (form) => {
      const isUnchanged = ([name, value]: [string, Value]): boolean =>
        form.stored.has(name) &&
        (placeholderIn(value)?.__secret === 'stored' || sameValue(value, form.stored.get(name)!))
      const edits = new Map([...submitted].filter((edit) => !isUnchanged(edit)))
      const parameters = this.#settings.map((setting) => ({ ...setting, required: false }))
      const values = editForm({ ...form, parameters }, edits, 'edited')
      const changed = this.#settings.filter(({ name }) => edits.has(name))
      refuseIfAny(
        changed.flatMap((setting) => changeProblems(setting, form.stored, values)),
        'Some values are not valid.',
      )
      return values
    })
  }
}
