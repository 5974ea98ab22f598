import { Refusal, type Problem } from '../../../shared/problem.ts'
import { entriesOf, mappingOf, type Mapping } from '../../../shared/value.ts'
import { counted } from '../../../shared/words.ts'
import { MOST_HOSTS_AT_ONCE, expandHostRange } from '../host-range.ts'
import { parseAddress } from './address.ts'
import { emptyInventory, indexGroups, priorityOf, reconcile, refuseBadPriority, refuseLoop } from './groups.ts'
import type { Inventory, InventoryGroup, InventoryHost } from './model.ts'

const MOST_PROBLEMS = 50
const MOST_MEMBERSHIPS = 5_000_000
const LONGEST_ENTRY = 1000

export function mergeVariables(earlier: Mapping, later: Mapping): Mapping {
  const known = entriesOf(earlier)
  return known.length === 0 ? later : mappingOf([...known, ...entriesOf(later)])
}

/** Gathers what the sources declare, one after another, and what is wrong with them. */
export class InventoryBuilder {
  readonly problems: Problem[] = []
  readonly warnings: Problem[] = []
  /** The file being read. */
  source = ''
  toleratesBadPriority = false
  readonly #groups = new Map(indexGroups(emptyInventory()))
  readonly #hosts = new Map<string, InventoryHost>()
  /** Merged at the end, since INI sets them a line at a time. */
  readonly #groupVariables = new Map<string, Mapping[]>()
  #memberships = 0

  /** Records a refusal from `work` against the present file, so that reading goes on and finds the other faults. */
  attempt<T>(work: () => T, line?: () => number): T | undefined {
    try {
      return work()
    } catch (error) {
      if (!(error instanceof Refusal) || error instanceof Unreadable) throw error
      const found = error.problems.length > 0 ? error.problems : [{ message: error.message }]
      this.problems.push(...found.map((problem) => ({ file: this.source, line: line?.(), ...problem })))
      if (this.problems.length >= MOST_PROBLEMS || this.#isFull()) this.refuseIfFaulty()
      return undefined
    }
  }

  refuseIfFaulty(): void {
    if (this.problems.length > 0) throw new Unreadable(this.problems)
  }

  #isFull(): boolean {
    return this.#hosts.size > MOST_HOSTS_AT_ONCE || this.#memberships > MOST_MEMBERSHIPS
  }

  hasGroup(name: string): boolean {
    return this.#groups.has(name)
  }

  addGroup(name: string): InventoryGroup {
    if (!this.#groups.has(name)) this.#groups.set(name, { name, hosts: [], children: [], vars: {} })
    return this.#groups.get(name)!
  }

  addChild(parent: string, child: string): void {
    refuseLoop(this.#groups, parent, child)
    const { children } = this.addGroup(parent)
    if (!children.includes(child)) children.push(child)
  }

  setGroupVariables(name: string, vars: Mapping): void {
    if (!this.toleratesBadPriority) refuseBadPriority(vars)
    else if (priorityOf(vars) === undefined) {
      const message = `The priority of ${name} is no whole number, so it counts as 1. Ansible refuses such an inventory.`
      this.warnings.push({ file: this.source, message })
    }
    this.addGroup(name)
    if (!this.#groupVariables.has(name)) this.#groupVariables.set(name, [])
    this.#groupVariables.get(name)!.push(vars)
  }

  /** Takes an entry such as `db[1:3]:2222`. A port counts only where a host is first named. */
  addHosts(entry: string, group: string, vars: Mapping): void {
    if (entry === '' || entry.length > LONGEST_ENTRY) refuse('A host name is empty or far too long.')
    const { host = entry, port } = (entry.includes(':') && parseAddress(entry)) || {}
    for (const name of host.includes('[') ? expandHostRange(host) : [host]) this.addHost(name, group, vars, port)
  }

  addHost(name: string, group: string, vars: Mapping, port?: number): void {
    let host = this.#hosts.get(name)
    if (!host) this.#hosts.set(name, (host = { name, vars: port ? { ansible_port: port } : {}, source: this.source }))
    this.addGroup(group).hosts.push(name)
    // Ansible looks a name up among the groups first.
    if (this.hasGroup(name)) this.setGroupVariables(name, vars)
    else host.vars = mergeVariables(host.vars, vars)
    this.#memberships++
    if (this.#isFull()) {
      const most = `${counted(MOST_HOSTS_AT_ONCE, 'host')} or ${counted(MOST_MEMBERSHIPS, 'group membership')}`
      refuse(`The inventory has more than ${most}.`, 'Split it between clusters.')
    }
  }

  finish(): Inventory {
    const groups = [...this.#groups.values()].map((group) => ({
      ...group,
      hosts: [...new Set(group.hosts)],
      vars: mappingOf((this.#groupVariables.get(group.name) ?? []).flatMap(entriesOf)),
    }))
    return reconcile({ hosts: [...this.#hosts.values()], groups, files: [] })
  }
}

/** Ends the reading, with every problem found so far. */
class Unreadable extends Refusal {
  constructor(problems: Problem[]) {
    super('invalid', 'The inventory cannot be read.', problems)
  }
}

export function refuse(message: string, remedy?: string): never {
  throw new Refusal('invalid', message, [{ message, remedy }])
}
