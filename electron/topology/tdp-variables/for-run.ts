import { createHash } from 'node:crypto'
import type { Problem } from '../../../shared/problem.ts'
import { keyText, type Mapping } from '../../../shared/value.ts'
import { listed } from '../../../shared/words.ts'
import type { Store } from '../../store/store.ts'
import type { TdpCluster } from '../tdp/clusters.ts'
import { hasNewerDefaults } from './defaults.ts'
import { readTexts, snapshotReader, type Snapshot } from './files.ts'
import { passwordsIn } from './passwords.ts'
import { effectiveValues, isTemplate, keysOf, parseVariables, stemOf } from './values.ts'

/** What the `tosit.tdp.tdp_vars` inventory plugin would set on the group `all`, and the texts to mask in logs. */
export function runVariables(
  store: Store,
  clusterId: number,
  snapshot: Snapshot,
): { variables: Mapping; secrets: string[] } {
  const texts = Object.entries(readTexts(store, clusterId, snapshot))
  const valuesOf = snapshotReader(store, clusterId)(snapshot)
  const merged = texts.map(([file]): [string, Mapping] => [`tdp_auto_${stemOf(file)}`, effectiveValues(file, valuesOf)])
  const version = createHash('sha256').update(JSON.stringify(merged)).digest('hex')
  const passwords = texts.flatMap(([file, text]) => passwordsIn(text, file))
  return {
    variables: { ...Object.fromEntries(merged), tdp_auto_vars_version: version },
    secrets: [...new Set(passwords.filter((password) => !isTemplate(password)))],
  }
}

/** TDP variables become facts, which outrank the inventory's variables of the same name. */
export function shadowedVariables(store: Store, cluster: TdpCluster): Problem[] {
  const { groups, hosts, files } = cluster.inventory
  const holders = [
    ...groups.map(({ name, vars }) => ({ owner: `group ${name}`, vars })),
    ...hosts.map(({ name, vars }) => ({ owner: `host ${name}`, vars })),
    ...files.map(({ owner, vars }) => ({ owner: `${owner.type} ${owner.name}`, vars })),
  ]
  const uses = holders.flatMap(({ owner, vars }) => keysOf(vars).map((key) => ({ owner, name: keyText(key) })))
  const byName = Map.groupBy(uses, ({ name }) => name)
  if (byName.size === 0) return []
  return Object.entries(readTexts(store, cluster.id)).flatMap(([file, text]) =>
    keysOf(parseVariables(text, file)).flatMap((key) => {
      const owners = [...new Set(byName.get(keyText(key))?.map(({ owner }) => owner))]
      const message = `It shadows the inventory variable of ${listed(owners, 3)}.`
      return owners.length === 0 ? [] : [{ file, field: keyText(key), message, remedy: 'Set it in one place only.' }]
    }),
  )
}

/** For the preview of a plan. */
export function variableWarnings(store: Store, cluster: TdpCluster): string[] {
  const names = [...new Set(shadowedVariables(store, cluster).map(({ field }) => field!))]
  return [
    names.length > 0 && `TDP variables shadow these variables of the inventory: ${listed(names)}.`,
    hasNewerDefaults(store, cluster) &&
      'The collections have newer defaults, which are not merged into the variables yet.',
  ].filter((warning) => warning !== false)
}
