import { Refusal } from '../../../shared/problem.ts'
import { lookUp, numberOf, type Mapping } from '../../../shared/value.ts'
import { byCodePoint } from '../../../shared/words.ts'
import { ALL, PRIORITY, UNGROUPED, type Inventory, type InventoryGroup } from './model.ts'

export type GroupIndex = ReadonlyMap<string, InventoryGroup>

export function indexGroups({ groups }: Pick<Inventory, 'groups'>): GroupIndex {
  return new Map(groups.map((group) => [group.name, group]))
}

/** The group and all below it, level by level as Ansible walks them. Below the children, Ansible's own order varies. */
export function descendantsOf(index: GroupIndex, name: string): Set<string> {
  const reached = new Set(index.has(name) ? [name] : [])
  for (const group of reached) for (const child of index.get(group)!.children) reached.add(child)
  return reached
}

/** In Ansible's order. An unknown group is empty. */
export function hostsOfGroup(index: GroupIndex, name: string): string[] {
  const hosts = new Set<string>()
  for (const group of descendantsOf(index, name)) for (const host of index.get(group)!.hosts) hosts.add(host)
  return [...hosts]
}

/** For each host or child group, the groups that list it directly. */
export function holdersOf(groups: readonly InventoryGroup[], list: 'hosts' | 'children'): Map<string, string[]> {
  const holders = new Map<string, string[]>()
  for (const group of groups) {
    for (const member of group[list]) {
      const known = holders.get(member)
      if (known) known.push(group.name)
      else holders.set(member, [group.name])
    }
  }
  return holders
}

/** The groups that hold a host, directly or through their children. */
export function groupsOfHost({ groups }: Inventory, host: string): Set<string> {
  const parents = holdersOf(groups, 'children')
  const reached = new Set(groups.filter(({ hosts }) => hosts.includes(host)).map(({ name }) => name))
  for (const group of reached) for (const parent of parents.get(group) ?? []) reached.add(parent)
  return reached
}

/** The longest way down from `all`, whose own depth is 0. */
export function depthsOf(groups: readonly InventoryGroup[]): Map<string, number> {
  const index = indexGroups({ groups: [...groups] })
  const waiting = new Map([...holdersOf(groups, 'children')].map(([name, parents]) => [name, parents.length]))
  const depths = new Map([[ALL, 0]])
  // A group is entered once its last parent has been, and breadth-first order makes that parent the deepest.
  for (const [name, depth] of depths) {
    for (const child of index.get(name)!.children) {
      waiting.set(child, waiting.get(child)! - 1)
      if (waiting.get(child) === 0) depths.set(child, depth + 1)
    }
  }
  return depths
}

/** As Python's `int`. Undefined for what Ansible would fail on. */
export function priorityOf(vars: Mapping): number | undefined {
  const given = lookUp(vars, PRIORITY)
  if (given === undefined) return 1
  const spelled = typeof given === 'boolean' || (typeof given === 'string' && /^\s*[-+]?\d+\s*$/.test(given))
  const number = spelled ? Number(given) : numberOf(given)
  return Number.isFinite(number) ? Math.trunc(number!) : undefined
}

export function refuseBadPriority(vars: Mapping): void {
  if (priorityOf(vars) === undefined) throw new Refusal('invalid', `${PRIORITY} must be a whole number.`)
}

/** From the weakest to the strongest: by depth, then priority, then name. */
export function rankGroups({ groups }: Inventory): InventoryGroup[] {
  const depths = depthsOf(groups)
  return groups.toSorted(
    (left, right) =>
      depths.get(left.name)! - depths.get(right.name)! ||
      (priorityOf(left.vars) ?? 1) - (priorityOf(right.vars) ?? 1) ||
      byCodePoint(left.name, right.name),
  )
}

export function refuseLoop(index: GroupIndex, parent: string, child: string): void {
  if (child !== ALL && !descendantsOf(index, child).has(parent)) return
  throw new Refusal('invalid', `The group ${child} cannot be a child of ${parent}, since it would then hold itself.`)
}

/** Ansible's last step: groups with no parent go under `all`, and `ungrouped` holds just the hosts in no other group. */
export function reconcile(inventory: Inventory): Inventory {
  const [all, ungrouped, ...named] = inventory.groups as [InventoryGroup, InventoryGroup, ...InventoryGroup[]]
  const held = new Set(inventory.groups.flatMap(({ children }) => children))
  const orphans = [ungrouped, ...named].map(({ name }) => name).filter((name) => !held.has(name))
  const grouped = new Set(named.flatMap(({ hosts }) => hosts))
  const loose = [...ungrouped.hosts, ...inventory.hosts.map(({ name }) => name)].filter((name) => !grouped.has(name))
  return {
    ...inventory,
    groups: [
      { ...all, children: [...all.children, ...orphans] },
      { ...ungrouped, hosts: [...new Set(loose)] },
      ...named,
    ],
  }
}

export function emptyInventory(): Inventory {
  const group = (name: string, children: string[]): InventoryGroup => ({ name, hosts: [], children, vars: {} })
  return { hosts: [], groups: [group(ALL, [UNGROUPED]), group(UNGROUPED, [])], files: [] }
}

/** Gives hosts new names, and drops those for which `rename` has none. Every group stays. */
export function mapHosts(inventory: Inventory, rename: (name: string) => string | undefined): Inventory {
  const names = new Map(inventory.hosts.map(({ name }) => [name, rename(name)]))
  const taken = new Set(names.values())
  return {
    ...inventory,
    hosts: inventory.hosts.flatMap((host) => (names.get(host.name) ? [{ ...host, name: names.get(host.name)! }] : [])),
    groups: inventory.groups.map((group) => ({
      ...group,
      hosts: group.hosts.flatMap((host) => names.get(host) ?? []),
    })),
    files: inventory.files.flatMap((file) => {
      if (file.owner.type === 'group') return [file]
      // A file that belonged to no host is not handed to one that takes its name.
      if (!names.has(file.owner.name)) return taken.has(file.owner.name) ? [] : [file]
      const name = names.get(file.owner.name)
      return name ? [{ ...file, owner: { type: 'host', name } }] : []
    }),
  }
}
