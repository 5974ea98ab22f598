import { entriesOf, keyText, mappingOf, type Entry, type Mapping } from '../../../shared/value.ts'
import type { Store } from '../../store/store.ts'
import { overrideSets } from './config-groups.ts'
import { inventoryGroups, type RunGroups } from './groups.ts'
import type { Handover } from './handover.ts'
import { hostNodes, sharedVarsReader } from './nodes.ts'
import type { Scope } from './scope.ts'

/** The hosts that share one copy of the common variables, with their groups' configurations swapped in. */
interface Overridden {
  name: string
  hosts: string[]
  vars: Mapping
}

function groupNode(hosts: readonly string[]): Mapping {
  return { hosts: mappingOf(hosts.map((name) => [name, {}])) }
}

function withOwnCopies(nodes: Mapping, overridden: readonly Overridden[]): Mapping {
  const copies = new Map(overridden.flatMap(({ hosts, vars }) => hosts.map((host) => [host, entriesOf(vars)])))
  return mappingOf(
    entriesOf(nodes).map(([name, node]) => [
      name,
      mappingOf([...entriesOf(node as Mapping), ...(copies.get(keyText(name)) ?? [])]),
    ]),
  )
}

/** ADCM's inventory. What all hosts share is written once. */
export function buildInventory(store: Store, scope: Scope, run: RunGroups, handover: Handover): Mapping {
  const varsWith = sharedVarsReader(store, scope, handover, 'playbook')
  const overridden = overrideSets(store, scope, handover).map((set) => ({ ...set, vars: varsWith(set.overrides) }))
  const groups = [...inventoryGroups(scope, run)].map(([name, hosts]): Entry => [name, groupNode(hosts)])
  const hosts = hostNodes(store, scope.hosts, handover)
  // The inventory of a provider or host has exactly one group, so there the overrides go into the hosts' nodes.
  if (scope.side === 'provider') {
    return { all: { children: mappingOf(groups), hosts: withOwnCopies(hosts, overridden), vars: varsWith() } }
  }
  const sets = overridden.map((set): Entry => [set.name, { ...groupNode(set.hosts), vars: set.vars }])
  return { all: { children: mappingOf([...groups, ...sets]), hosts, vars: varsWith() } }
}
