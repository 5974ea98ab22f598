import { Refusal, type Problem } from '../../shared/problem.ts'
import { counted } from '../../shared/words.ts'
import { expandHostRange, MOST_HOSTS_AT_ONCE } from '../formats/host-range.ts'
import type { Store } from '../store/store.ts'
import { bundlePrototypes, type TopologyObject } from './objects.ts'

const ADCM_NAME = /^[a-z\d][a-z\d.-]{1,252}$/i
const INVENTORY_NAME = /^\w[\w.-]{0,252}$/
const BUILT_IN_GROUPS = ['all', 'ungrouped']
const ADCM_GROUPS = ['CLUSTER', 'HOST', 'PROVIDER', 'target']
const LONGEST_ENTRY = 1000

/** The names in pasted text, each once and in order, with ranges expanded. */
export function readHostList(text: string): { names: string[]; problems: Problem[] } {
  const names = new Set<string>()
  const problems: Problem[] = []
  let expandedCount = 0
  for (const entry of text.replace(/#.*/g, '').match(/[^\s,;"']+/g) ?? []) {
    try {
      const expanded = expandEntry(entry)
      expandedCount += expanded.length
      for (const name of expanded) names.add(name)
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      problems.push({ message: error.message })
    }
    if (expandedCount + problems.length > MOST_HOSTS_AT_ONCE) {
      return {
        names: [],
        problems: [{ message: `At most ${counted(MOST_HOSTS_AT_ONCE, 'host')} can be added at once.` }],
      }
    }
  }
  return { names: [...names], problems }
}

function expandEntry(entry: string): string[] {
  if (entry.length > LONGEST_ENTRY)
    throw new Refusal('invalid', `"${entry.slice(0, 40)}…" is too long for a host name.`)
  const names = expandHostRange(entry)
  if (names.length === 0) throw new Refusal('invalid', `The range in "${entry}" begins after its end.`)
  return names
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
