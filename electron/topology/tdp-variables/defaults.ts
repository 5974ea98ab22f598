import { join } from 'node:path'
import type { DefaultsUpdate } from '../../../shared/contract/tdp-variables.ts'
import { Refusal } from '../../../shared/problem.ts'
import { sameValue } from '../../../shared/value.ts'
import { listed } from '../../../shared/words.ts'
import { DEFAULTS_FOLDER } from '../../bundles/tdp/model.ts'
import { patchYaml } from '../../formats/yaml/patch.ts'
import type { Store } from '../../store/store.ts'
import { currentRevisions, saveRevision, type RevisionNote } from '../config/revisions.ts'
import { collectionRoots, type TdpCluster } from '../tdp/clusters.ts'
import { applyEdits, describeEdits, readTexts, takeSnapshot, type Edits, type Texts } from './files.ts'
import { readVariablesFolder } from './folder.ts'
import { mergeNewerDefaults } from './three-way.ts'
import { mergeValues, parseVariables, serviceOf } from './values.ts'

/** The defaults as they were last merged in, against which an update tells edits from old defaults. */
const MERGED_DEFAULTS = 'tdp_vars_defaults'

/** Later collections are laid over the text of the first that has the file, so that its comments stay. */
function readDefaults(roots: readonly string[]): Texts {
  const merged: Texts = {}
  for (const root of roots) {
    for (const [file, text] of Object.entries(readVariablesFolder(join(root, DEFAULTS_FOLDER)))) {
      const below = merged[file]
      merged[file] =
        below === undefined
          ? text
          : patchYaml(below, mergeValues(parseVariables(below, file), parseVariables(text, file)))
    }
  }
  return merged
}

/** A loaded collection never changes, so an answer holds for good. */
const known = new Map<string, Texts>()

function defaultsOf(cluster: TdpCluster): Texts {
  const roots = collectionRoots(cluster)
  const key = JSON.stringify(roots)
  if (!known.has(key)) known.set(key, readDefaults(roots))
  return known.get(key)!
}

function formerDefaults(store: Store, clusterId: number): Texts {
  return currentRevisions<Texts>(store, [clusterId], MERGED_DEFAULTS).get(clusterId)?.content ?? {}
}

export function hasNewerDefaults(store: Store, cluster: TdpCluster): boolean {
  return !sameValue(formerDefaults(store, cluster.id), defaultsOf(cluster))
}

interface Update {
  current: Texts
  edits: Edits
  defaults: Texts
}

export function planUpdate(
  store: Store,
  cluster: TdpCluster,
  takeNewer: readonly string[] = [],
): Update & { report: DefaultsUpdate } {
  const [current, defaults] = [readTexts(store, cluster.id), defaultsOf(cluster)]
  const sides = { former: formerDefaults(store, cluster.id), yours: current, newer: defaults }
  const { edits, conflicts } = mergeNewerDefaults(sides, new Set(takeNewer))
  const unknown = takeNewer.filter((wanted) => !conflicts.some(({ id }) => id === wanted))
  if (unknown.length > 0) throw new Refusal('not-found', `There is no conflict at ${listed(unknown)}.`)
  return { report: { changes: describeEdits(current, edits), conflicts }, current, edits, defaults }
}

export function applyUpdate(store: Store, clusterId: number, update: Update, note: RevisionNote): void {
  store.transaction(() => {
    applyEdits(store, clusterId, update.current, update.edits, note)
    saveRevision(store, { objectId: clusterId, document: MERGED_DEFAULTS }, note, () => update.defaults)
  })
}

/** Gives its defaults to each service that has no variables yet. What is new for the others waits for an update. */
export function initialiseVariables(store: Store, cluster: TdpCluster, author: string | null): void {
  const started = new Set(Object.keys(takeSnapshot(store, cluster.id)).map(serviceOf))
  const edits = Object.fromEntries(
    Object.entries(defaultsOf(cluster)).filter(([file]) => !started.has(serviceOf(file))),
  )
  const defaults = { ...formerDefaults(store, cluster.id), ...edits }
  applyUpdate(store, cluster.id, { current: {}, edits, defaults }, { message: 'Defaults of the collections', author })
}
