import { and, isNotNull } from 'drizzle-orm'
import { Refusal } from '../../shared/problem.ts'
import { entriesOf, keyText, kindOf, mappingOf, unsafe, type Mapping, type Value } from '../../shared/value.ts'
import { mapScalars } from '../formats/inventory/secrets.ts'
import { layersOf, resolveVariable } from '../formats/inventory/variables.ts'
import { openWithAny } from '../formats/inventory/vault-texts.ts'
import { objects, type ObjectRow } from '../store/schema/topology.ts'
import { isAmong } from '../store/sets.ts'
import type { Store } from '../store/store.ts'
import { holdsInventory } from '../topology/host-names.ts'
import { loadInventory } from '../topology/inventory/stored.ts'
import { knownPasswords } from '../topology/inventory/vaults.ts'
import { getObjects, readObjects, type TopologyObject } from '../topology/objects.ts'
import { vaulted } from './console-vault.ts'
import type { JobHost } from './playbook-job.ts'

/** How duplicates reach their machines, beyond the stored connection settings. */
export interface InheritedLogins {
  /** By the duplicate's name in the job. */
  variables: Mapping
  secrets: string[]
}

type Variables = Map<string, Value>

/** The words inside a value's templates, some of which name other variables. */
function wordsIn(value: Value): string[] {
  return (JSON.stringify(value).match(/\{[{%].*?[%}]\}/g) ?? []).flatMap((template) => template.match(/\w+/g) ?? [])
}

/** By host name: the `ansible_*` variables that its inventory gives it, and those that their templates read. */
function inventoryLogins(store: Store, clusterId: number, hostNames: readonly string[]): Map<string, Variables> {
  const { inventory } = loadInventory(store, clusterId)
  const layers = layersOf(inventory)
  const defined = new Set(layers.flatMap(({ vars }) => entriesOf(vars).map(([name]) => keyText(name))))
  const wanted = new Set([...defined].filter((name) => name.startsWith('ansible_')))
  const logins = new Map(hostNames.map((host): [string, Variables] => [host, new Map()]))
  for (const name of wanted) {
    for (const [host, { value }] of resolveVariable(inventory, name, layers)) {
      if (!logins.get(host)?.set(name, value)) continue
      for (const word of wordsIn(value)) if (defined.has(word)) wanted.add(word)
    }
  }
  return logins
}

/** The job knows none of that cluster's vault passwords, so its secrets go under the console's own. */
function resealer(store: Store, cluster: TopologyObject, secrets: Set<string>): (variables: Mapping) => Mapping {
  const passwords = knownPasswords(store, cluster.id)
  const resealed = new Map<string, Value>()
  function reseal(vaultText: string): Value {
    const text = openWithAny(vaultText, passwords)
    if (text === undefined) {
      const message = `Duplicates log in with a vault value of ${cluster.name}, whose password is not stored.`
      throw new Refusal('invalid', `${message} Store it with that cluster.`)
    }
    secrets.add(text)
    return resealed.set(vaultText, resealed.get(vaultText) ?? vaulted(text)).get(vaultText)!
  }
  return (variables) =>
    mapScalars(variables, (scalar, secret) => {
      if (kindOf(scalar) === 'vault') return reseal(keyText(scalar))
      if (secret) secrets.add(keyText(scalar))
      return scalar
    }) as Mapping
}

function originalLogins(store: Store, originals: readonly ObjectRow[], secrets: Set<string>): Map<number, Mapping> {
  const byCluster = Map.groupBy(originals, ({ clusterId }) => clusterId)
  const clusters = getObjects(
    store,
    [...byCluster.keys()].filter((id) => id !== null),
  ).filter(holdsInventory)
  return new Map(
    clusters.flatMap((cluster) => {
      const hosts = byCluster.get(cluster.id)!
      const names = hosts.map(({ name }) => name)
      const [logins, reseal] = [inventoryLogins(store, cluster.id, names), resealer(store, cluster, secrets)]
      return hosts.map(({ id, name }) => [id, reseal(mappingOf(logins.get(name)!))])
    }),
  )
}

/** A renamed duplicate still connects to its original's name, and any duplicate as its original's inventory says. */
export function inheritedLogins(store: Store, hosts: readonly JobHost[]): InheritedLogins {
  const namesInJob = new Map(hosts.map(({ id, name }) => [id, name]))
  const duplicates = readObjects(store, and(isAmong(objects.id, namesInJob.keys()), isNotNull(objects.originalId)))
  const originals = getObjects(store, [...new Set(duplicates.map(({ originalId }) => originalId!))])
  const names = new Map(originals.map(({ id, name }) => [id, name]))
  const secrets = new Set<string>()
  const logins = originalLogins(store, originals, secrets)
  const variables = duplicates.map(({ id, originalId }): [string, Mapping] => {
    const [name, originalName] = [namesInJob.get(id)!, names.get(originalId!)!]
    const address: [string, Value][] = name === originalName ? [] : [['ansible_host', unsafe(originalName)]]
    return [name, mappingOf([...address, ...entriesOf(logins.get(originalId!) ?? {})])]
  })
  return { variables: mappingOf(variables.filter(([, own]) => entriesOf(own).length > 0)), secrets: [...secrets] }
}
