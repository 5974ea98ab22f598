import { lookUp, toAnsibleJson, type Mapping } from '../../../shared/value.ts'
import { listed } from '../../../shared/words.ts'
import type { Store } from '../../store/store.ts'
import { snapshotReader, type Snapshot } from '../tdp-variables/files.ts'
import { changedPaths, effectiveValues, fileOf, layersOf, pathText, serviceFileOf } from '../tdp-variables/values.ts'
import { unchanged, valueAt, type KeyPath, type ValuesOf } from '../tdp-variables/values.ts'
import { collectionRoots, type TdpCluster } from '../tdp/clusters.ts'
import { usageOf, wordsOf, type Usage } from './named-by-roles.ts'

export interface Change {
  file: string
  path: KeyPath
}

/** Compares the values of two snapshots. */
export interface Comparer {
  all: (from: Snapshot, to: Snapshot) => Change[]
  /** Those that an entity must be configured or restarted for. */
  reaching: (entity: string, from: Snapshot, to: Snapshot) => Change[]
}

function remembering<Args extends unknown[], Answer>(work: (...args: Args) => Answer): (...args: Args) => Answer {
  const answers = new Map<string, Answer>()
  return (...args) => {
    const key = JSON.stringify(args)
    if (!answers.has(key)) answers.set(key, work(...args))
    return answers.get(key)!
  }
}

function wordsInTemplates(json: string): string[] {
  return (json.match(/\{\{.*?\}\}|\{%.*?%\}/g) ?? []).flatMap((template) => wordsOf(template.replace(/\\./g, ' ')))
}

/** The names that the words lead to, since one variable's template may name another. */
function namesReached(words: readonly string[], values: Mapping): Set<string> {
  const names = new Set(words)
  for (const name of names) {
    for (const next of wordsInTemplates(toAnsibleJson(lookUp(values, name) ?? null))) names.add(next)
  }
  return names
}

/** As the `resolve` action picks it: the first file with content among `a_b_c`, `a_b` and `a`. */
function pickedFile(nodeName: string, valuesOf: ValuesOf): string {
  const parts = nodeName.split('_')
  const candidates = parts.map((_, dropped) => fileOf(parts.slice(0, parts.length - dropped).join('_')))
  return candidates.find((file) => Object.keys(valuesOf(file)).length > 0) ?? candidates.at(-1)!
}

function usagesOf(cluster: TdpCluster, entity: string): Usage[] {
  return ['config', 'start', 'restart'].flatMap((action) => {
    const playbook = cluster.catalogue.operations.get(`${entity}_${action}`)?.playbook
    return playbook ? [usageOf(collectionRoots(cluster), playbook.collection, playbook.name)] : []
  })
}

export function createComparer(store: Store, cluster: TdpCluster): Comparer {
  const read = snapshotReader(store, cluster.id)
  const effective = remembering((file: string, snapshot: Snapshot) => effectiveValues(file, read(snapshot)))
  const all = remembering((from: Snapshot, to: Snapshot) =>
    Object.keys(to)
      .filter((file) => from[file] !== to[file])
      .flatMap((file) => changedPaths(read(from)(file), read(to)(file)).map((path) => ({ file, path }))),
  )

  /** An inherited change counts if nothing overrides it, and the entity's variables or roles name its key. */
  function inherited(entity: string, own: string[], changes: Change[], from: Snapshot, to: Snapshot): Change[] {
    if (changes.length === 0) return []
    const usages = usagesOf(cluster, entity)
    const words = [
      ...usages.flatMap((usage) => [...usage.words]),
      ...own.flatMap((file) => wordsInTemplates(toAnsibleJson(read(to)(file)))),
      ...own.flatMap((file) => Object.keys(read(to)(file))),
    ]
    const reached = [...new Set([entity, ...usages.flatMap(({ nodeNames }) => [...nodeNames])])].flatMap((nodeName) => {
      const [was, picked] = [pickedFile(nodeName, read(from)), pickedFile(nodeName, read(to))]
      const [before, after] = [effective(was, from), effective(picked, to)]
      const layers = new Set([...layersOf(was), ...layersOf(picked)])
      const names = namesReached(words, after)
      return changes.filter(
        ({ file, path }) =>
          layers.has(file) && names.has(path[0]!) && !unchanged(valueAt(before, path), valueAt(after, path)),
      )
    })
    return [...new Set(reached)]
  }

  const reaching = remembering((entity: string, from: Snapshot, to: Snapshot) => {
    const own = [serviceFileOf(fileOf(entity)), fileOf(entity)]
    const others = all(from, to).filter(({ file }) => !own.includes(file))
    return [...all(from, to).filter(({ file }) => own.includes(file)), ...inherited(entity, own, others, from, to)]
  })
  return { all, reaching }
}

export function keysByFile(changes: readonly Change[]): { file: string; keys: string[] }[] {
  return [...Map.groupBy(changes, ({ file }) => file)].map(([file, inFile]) => ({
    file,
    keys: inFile.map(({ path }) => pathText(path)),
  }))
}

export function ownReasons(changes: readonly Change[]): string[] {
  return keysByFile(changes).map(({ file, keys }) => `${listed(keys, 5)} changed in ${file}`)
}

export function dependentReasons(changes: readonly Change[]): string[] {
  return ownReasons(changes).map((reason) => `A dependency is affected: ${reason}`)
}
