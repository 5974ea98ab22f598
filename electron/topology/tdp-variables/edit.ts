import { statSync } from 'node:fs'
import { isAbsolute } from 'node:path'
import type { SaveResult } from '../../../shared/contract/config.ts'
import type { DefaultsUpdate, FileChange } from '../../../shared/contract/tdp-variables.ts'
import { Refusal } from '../../../shared/problem.ts'
import type { Store } from '../../store/store.ts'
import { saveRevision, type RevisionNote } from '../config/revisions.ts'
import { collectionRoots, type TdpCluster } from '../tdp/clusters.ts'
import { applyUpdate, planUpdate } from './defaults.ts'
import {
  addressOf,
  applyEdits,
  describeEdits,
  normalised,
  readText,
  readTexts,
  type Edits,
  type Texts,
} from './files.ts'
import { readVariablesFolder } from './folder.ts'
import { restorePasswords } from './passwords.ts'
import { loadSchemas } from './schemas.ts'
import { parseVariables, serviceOf, stemOf } from './values.ts'

/** Playbooks get a file's variables under its name alone. */
function refuseNamesake(current: Texts, file: string): void {
  const namesake = Object.keys(current).find((other) => stemOf(other) === stemOf(file))
  if (namesake && !(file in current)) throw new Refusal('conflict', `${file} would hide ${namesake}. Edit that one.`)
}

async function replaceFile(
  store: Store,
  cluster: TdpCluster,
  file: string,
  note: RevisionNote,
  revise: (previous: string) => string | null,
): Promise<SaveResult> {
  const schemas = await loadSchemas(collectionRoots(cluster))
  return saveRevision<string | null>(store, addressOf(cluster.id, file), note, (previous) => {
    const [current, text] = [readTexts(store, cluster.id), revise(previous ?? '')]
    if (text === null && previous === undefined) throw new Refusal('not-found', `There is no file ${file}.`)
    if (text !== null) refuseNamesake(current, file)
    schemas.refuseViolations(current, { [file]: text })
    return text
  })
}

/** The text may hold the stand-ins of the current revision's passwords. Null removes the file. */
export function saveVariables(
  store: Store,
  cluster: TdpCluster,
  file: string,
  text: string | null,
  note: RevisionNote,
): Promise<SaveResult> {
  return replaceFile(store, cluster, file, note, (previous) => {
    if (text === null) return null
    parseVariables(text, file)
    const whole = restorePasswords(normalised(text), previous, file)
    parseVariables(whole, file)
    return whole
  })
}

export function restoreVariables(
  store: Store,
  cluster: TdpCluster,
  file: string,
  revision: number,
  note: RevisionNote,
): Promise<SaveResult> {
  const message = note.message || `Restore revision ${revision}`
  return replaceFile(store, cluster, file, { ...note, message }, () => readText(store, cluster.id, file, revision))
}

export async function updateFromDefaults(
  store: Store,
  cluster: TdpCluster,
  takeNewer: string[],
  note: RevisionNote,
): Promise<DefaultsUpdate> {
  const schemas = await loadSchemas(collectionRoots(cluster))
  const update = planUpdate(store, cluster, takeNewer)
  schemas.refuseViolations(update.current, update.edits)
  applyUpdate(store, cluster.id, update, { ...note, message: note.message || 'Newer defaults of the collections' })
  return update.report
}

/** Each service that the folder holds gets exactly the folder's files. Other services stay as they are. */
function importEdits(current: Texts, folder: string): Edits {
  const isFolder = isAbsolute(folder) && statSync(folder, { throwIfNoEntry: false })?.isDirectory()
  if (!isFolder) throw new Refusal('not-found', `There is no folder at ${folder}.`)
  const texts = readVariablesFolder(folder)
  const services = new Set(Object.keys(texts).map(serviceOf))
  if (services.size === 0) {
    throw new Refusal('invalid', `${folder} holds no SERVICE/*.yml. Choose the tdp_vars folder itself.`)
  }
  const replaced = Object.keys(current).filter((file) => services.has(serviceOf(file)))
  return { ...Object.fromEntries(replaced.map((file) => [file, null])), ...texts }
}

export function previewImport(store: Store, clusterId: number, folder: string): FileChange[] {
  const current = readTexts(store, clusterId)
  return describeEdits(current, importEdits(current, folder))
}

/** `check` may refuse the edits. */
export function importVariables(
  store: Store,
  clusterId: number,
  folder: string,
  note: RevisionNote,
  check?: (current: Texts, edits: Edits) => void,
): FileChange[] {
  const current = readTexts(store, clusterId)
  const edits = importEdits(current, folder)
  check?.(current, edits)
  applyEdits(store, clusterId, current, edits, { ...note, message: note.message || `Imported from ${folder}` })
  return describeEdits(current, edits)
}
