import type { Problem } from '../../../shared/problem.ts'
import { listed } from '../../../shared/words.ts'
import type { BundleLoader } from '../loader.ts'
import { dependenciesOf, mergeCollections } from './catalogue.ts'
import { referenceOrder } from './dag.ts'
import { lint } from './lint.ts'
import { DAG_FOLDER, DEFAULTS_FOLDER, type TdpCollection } from './model.ts'
import { readCollection } from './read-collection.ts'

/** One that builds on another collection can be judged only in a cluster's list, though its own cycles show already. */
function checkAlone(collection: TdpCollection): Problem[] {
  const nodes = dependenciesOf(collection.entries)
  const foreign = new Set(collection.entries.flatMap(({ dependsOn }) => dependsOn).filter((name) => !nodes.has(name)))
  if (foreign.size === 0) return lint(mergeCollections([collection]))
  referenceOrder(nodes)
  return [
    {
      message: `It depends on operations that it does not define: ${listed([...foreign], 20)}.`,
      remedy: 'In a cluster, list it after the collection that defines them.',
    },
  ]
}

export const tdpLoader: BundleLoader<TdpCollection> = {
  kind: 'tdp',
  recognises: ({ files }) => files.some((path) => [DAG_FOLDER, DEFAULTS_FOLDER].includes(path.split('/')[0]!)),
  read({ root, name }) {
    const { collection, version, description, warnings } = readCollection(root, name)
    return {
      name: collection.galaxyName ?? name,
      displayName: name,
      description,
      version,
      edition: '',
      definition: collection,
      prototypes: [],
      warnings: [...warnings, ...checkAlone(collection)],
    }
  },
}
