import { nearMiss } from '../../../shared/near-miss.ts'
import { refuseIfAny, type Problem } from '../../../shared/problem.ts'
import { byCodePoint } from '../../../shared/words.ts'
import type { Inventory } from '../../formats/inventory/model.ts'
import { hostMatcher } from '../../formats/inventory/patterns.ts'
import { inverted, referenceOrder, type Links } from './dag.ts'
import type { DagEntry, Playbook, TdpCollection } from './model.ts'
import { parseName, type OperationName } from './names.ts'

export interface Operation extends OperationName {
  name: string
  /** The graph node whose place it takes: itself, or the `start` of a `restart` or `stop`. Null outside the DAG. */
  node: string | null
  /** Null for a noop. `collection` is a place in the catalogue's list. */
  playbook: (Playbook & { collection: number }) | null
}

/** An ordered list of collections, merged. */
export interface Catalogue {
  collections: readonly TdpCollection[]
  operations: ReadonlyMap<string, Operation>
  /** The graph's nodes, in reference order. */
  order: readonly string[]
  dependencies: Links
  dependents: Links
}

export interface PlacedCatalogue extends Catalogue {
  /** Sorted by name. A noop has none. */
  hostsOf: (operation: Operation) => readonly string[]
}

export function placeOf(collection: TdpCollection, { file, line }: DagEntry): Pick<Problem, 'file' | 'line'> {
  return { file: `${collection.name}/${file}`, line }
}

/** Entries of one name unite their dependencies. Those on a name that is no node are left out. */
export function dependenciesOf(entries: readonly DagEntry[]): Links {
  const byName = Map.groupBy(entries, ({ name }) => name)
  return new Map(
    [...byName].map(([name, alike]) => {
      const united = new Set(alike.flatMap(({ dependsOn }) => dependsOn))
      return [name, [...united].filter((other) => byName.has(other)).sort(byCodePoint)]
    }),
  )
}

function unknownDependencies(collections: readonly TdpCollection[], nodes: Links): Problem[] {
  return collections.flatMap((collection) =>
    collection.entries.flatMap((entry) =>
      entry.dependsOn
        .filter((name) => !nodes.has(name))
        .map((name) => {
          const [{ service }, meant] = [parseName(name), nearMiss(name, nodes.keys())]
          return {
            ...placeOf(collection, entry),
            message: `${entry.name} depends on ${name}, which none of these collections defines.`,
            remedy: `Add the collection that defines it for the service ${service}${meant ? `, or write ${meant}` : ''}.`,
          }
        }),
    ),
  )
}

/** Later playbooks override earlier ones. Refuses an unknown dependency and a cycle. */
export function mergeCollections(collections: readonly TdpCollection[]): Catalogue {
  const dependencies = dependenciesOf(collections.flatMap(({ entries }) => entries))
  refuseIfAny(unknownDependencies(collections, dependencies), 'A collection depends on one that is not in the list.')
  const order = referenceOrder(dependencies)
  const playbooks = new Map(
    collections.flatMap((source, collection) =>
      source.playbooks.map((found) => [found.name, { ...found, collection }]),
    ),
  )
  const operations = new Map<string, Operation>()
  function add(name: string, node: string | null): void {
    if (!operations.has(name))
      operations.set(name, { name, ...parseName(name), node, playbook: playbooks.get(name) ?? null })
  }
  for (const node of order) add(node, node)
  for (const node of order) {
    const { entity, action } = operations.get(node)!
    if (action === 'start') for (const generated of ['restart', 'stop']) add(`${entity}_${generated}`, node)
  }
  for (const name of playbooks.keys()) add(name, null)
  return { collections, operations, order, dependencies, dependents: inverted(dependencies) }
}

export function placeCatalogue(catalogue: Catalogue, inventory: Inventory): PlacedCatalogue {
  const match = hostMatcher(inventory)
  const known = new Map<string, string[]>()
  return {
    ...catalogue,
    hostsOf({ playbook }) {
      const patterns = playbook?.patterns ?? []
      const key = JSON.stringify(patterns)
      if (!known.has(key)) known.set(key, [...new Set(patterns.flatMap((pattern) => match(pattern)))].sort(byCodePoint))
      return known.get(key)!
    },
  }
}
