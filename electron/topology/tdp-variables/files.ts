import type { FileChange } from '../../../shared/contract/tdp-variables.ts'
import type { Mapping } from '../../../shared/value.ts'
import type { Store } from '../../store/store.ts'
import { appendRevisions, newestRevisions, readRevision } from '../config/revisions.ts'
import type { DocumentAddress, RevisionNote } from '../config/revisions.ts'
import { changedPaths, parseVariables, pathText, type ValuesOf } from './values.ts'

const PREFIX = 'tdp_vars/'

/** The revision of each variable file at one moment. */
export type Snapshot = Record<string, number>

/** YAML texts by `service/name.yml`. */
export type Texts = Record<string, string>

/** New texts for some files. Null removes one. */
export type Edits = Record<string, string | null>

export function addressOf(clusterId: number, file: string): DocumentAddress {
  return { objectId: clusterId, document: PREFIX + file }
}

export function takeSnapshot(store: Store, clusterId: number): Snapshot {
  const files = newestRevisions(store, clusterId).filter(({ document }) => document.startsWith(PREFIX))
  return Object.fromEntries(files.map(({ document, number }) => [document.slice(PREFIX.length), number]))
}

/** Null before the file's first revision, and in one that removed it. */
export function readText(store: Store, clusterId: number, file: string, revision: number | undefined): string | null {
  return revision ? readRevision<string | null>(store, addressOf(clusterId, file), revision) : null
}

export function readTexts(store: Store, clusterId: number, snapshot = takeSnapshot(store, clusterId)): Texts {
  return Object.fromEntries(
    Object.entries(snapshot).flatMap(([file, revision]) => {
      const text = readText(store, clusterId, file, revision)
      return text === null ? [] : [[file, text]]
    }),
  )
}

/** Reads the values of any snapshot, and parses each revision at most once. */
export function snapshotReader(store: Store, clusterId: number): (snapshot: Snapshot) => ValuesOf {
  const parsed = new Map<string, Mapping>()
  return (snapshot) => (file) => {
    const key = `${file} ${snapshot[file]}`
    if (!parsed.has(key)) parsed.set(key, parseVariables(readText(store, clusterId, file, snapshot[file]), file))
    return parsed.get(key)!
  }
}

/** What an editor or another system adds to a text without changing its meaning. */
export function normalised(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')
}

function realEdits(current: Texts, edits: Edits): [file: string, text: string | null][] {
  return Object.entries(edits).filter(([file, text]) => text !== (current[file] ?? null))
}

export function describeEdits(current: Texts, edits: Edits): FileChange[] {
  return realEdits(current, edits).map(([file, text]) => ({
    file,
    change: text === null ? 'removed' : file in current ? 'changed' : 'added',
    keys: changedPaths(parseVariables(current[file], file), parseVariables(text, file)).map(pathText),
  }))
}

/** Gives a revision to each file whose text differs. */
export function applyEdits(store: Store, clusterId: number, current: Texts, edits: Edits, note: RevisionNote): void {
  const additions = realEdits(current, edits).map(([file, content]) => ({ ...addressOf(clusterId, file), content }))
  appendRevisions(store, additions, note)
}
