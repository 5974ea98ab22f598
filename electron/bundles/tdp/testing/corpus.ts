import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { readInventory } from '../../../formats/inventory/read.ts'
import { writeYaml } from '../../../formats/yaml/write.ts'
import { packageRoot } from '../../../platform/installation.ts'
import { mergeCollections, placeCatalogue, type PlacedCatalogue } from '../catalogue.ts'
import { readCollection } from '../read-collection.ts'

// Benchmarks and Playwright use this too, so it imports nothing of vitest.
export const tdpCorpus = join(packageRoot, '../shared/corpus/tdp')

export interface RecordedCase {
  id: string
  collections: string[]
  inventory: string[]
  // oxlint-disable-next-line typescript/no-explicit-any
  request: any
  // oxlint-disable-next-line typescript/no-explicit-any
  result: any
  referenceDefect?: string
}

/** What tdp-lib answered to requests of these kinds. None without the corpus. */
export function recordedCases(...kinds: string[]): RecordedCase[] {
  const folder = join(tdpCorpus, 'expected')
  return (existsSync(folder) ? readdirSync(folder) : [])
    .map((file): RecordedCase => JSON.parse(readFileSync(join(folder, file), 'utf8')))
    .filter(({ request }) => kinds.includes(request.kind))
}

/** The plays of each real playbook of a collection, without their tasks. */
export function corpusPlays(
  name: string,
): Record<string, { plays: { hosts: string; tdp_lib?: { can_limit: boolean } }[] }> {
  return JSON.parse(readFileSync(join(tdpCorpus, name, 'playbooks.json'), 'utf8'))
}

/** Copies a collection of the corpus below `parent`, with a playbook that has no tasks for each of its real ones. */
export function writeCorpusCollection(name: string, parent: string): string {
  const root = join(parent, name)
  if (existsSync(root)) return root
  cpSync(join(tdpCorpus, name), root, { recursive: true })
  mkdirSync(join(root, 'playbooks'))
  for (const [operation, { plays }] of Object.entries(corpusPlays(name))) {
    const stubs = plays.map(({ hosts, ...vars }) => ({ hosts, gather_facts: false, vars, tasks: [] }))
    writeFileSync(join(root, 'playbooks', `${operation}.yml`), writeYaml(stubs))
  }
  return root
}

export function catalogueOfCase({ collections, inventory }: RecordedCase, parent: string): PlacedCatalogue {
  const read = collections.map((name) => readCollection(writeCorpusCollection(name, parent), name).collection)
  return placeCatalogue(mergeCollections(read), readInventory(inventory.map((path) => join(tdpCorpus, path))).inventory)
}
