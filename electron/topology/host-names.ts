import type { Problem } from '../../shared/problem.ts'
import { listed } from '../../shared/words.ts'
import type { Store } from '../store/store.ts'
import { inventoryGroupNames } from './inventory/stored.ts'
import { bundlePrototypes, type TopologyObject } from './objects.ts'

const ADCM_NAME = /^[a-z\d][a-z\d.-]{1,252}$/i
const INVENTORY_NAME = /^\w[\w.-]{0,252}$/
const BUILT_IN_GROUPS = ['all', 'ungrouped']
const ADCM_GROUPS = ['CLUSTER', 'HOST', 'PROVIDER', 'target']

/** One problem that names all the hosts at fault, or none if there are none. */
export function naming(hosts: readonly { name: string }[], fault: string, remedy: string): Problem[] {
  return hosts.length === 0 ? [] : [{ message: `${fault}: ${listed(hosts.map(({ name }) => name))}.`, remedy }]
}

/** The hosts of an inventory are named by Ansible's looser rules, and only need to differ within their cluster. */
export function holdsInventory(cluster: TopologyObject | null): boolean {
  return cluster !== null && cluster.clusterKind !== 'adcm'
}

export function spellingProblems(names: readonly string[], cluster: TopologyObject | null): Problem[] {
  const [pattern, rule] = holdsInventory(cluster)
    ? [INVENTORY_NAME, 'Use up to 253 ASCII letters, digits, "_", "-" and ".", and start with neither of the last two.']
    : [ADCM_NAME, 'Use 2 to 253 ASCII letters, digits, "-" and ".", starting with a letter or digit.']
  return names
    .filter((name) => !pattern.test(name))
    .map((name) => ({
      message: `"${name}" cannot name a host.`,
      remedy: /[:@]/.test(name) ? "A user, port or IPv6 address belongs in the host's connection settings." : rule,
    }))
}

/** Ansible runs a play for a group on the host of that name alone. Services that may be added later count too. */
export function groupNameProblems(store: Store, names: readonly string[], cluster: TopologyObject | null): Problem[] {
  const bundleId = cluster?.prototype?.bundleId
  const groups = new Set([
    ...BUILT_IN_GROUPS,
    ...(cluster ? inventoryGroupNames(store, cluster.id) : []),
    ...(holdsInventory(cluster) ? [] : ADCM_GROUPS),
    ...bundlePrototypes(store, bundleId, 'service').map(({ key }) => key),
    ...bundlePrototypes(store, bundleId, 'component').flatMap(({ key }) => [key, `${key}.add`, `${key}.remove`]),
  ])
  return names
    .filter((name) => groups.has(name.replace(/\.maintenance_mode$/, '')))
    .map((name) => ({
      message: `"${name}" is the name of an inventory group, whose plays would then run on this host alone.`,
      remedy: 'Name the host differently.',
    }))
}
