import type { Catalogue, Operation } from '../../bundles/tdp/catalogue.ts'

export interface Occupant {
  /** Undefined for a sleep. */
  operation: Operation | undefined
  /** Those that it runs on, and those that it delegates to. */
  hosts: readonly string[]
}

const PREPARING = ['install', 'config']

/** Whether one node is an ancestor of the other in the whole graph, whatever a plan leaves out. */
function kinshipOf({ order, dependencies }: Catalogue): (left: string, right: string) => boolean {
  const nodes = new Map<string, { place: number; ancestors: Uint8Array }>()
  for (const [place, name] of order.entries()) {
    const ancestors = new Uint8Array(place + 1).fill(1, place)
    for (const parent of dependencies.get(name)!) {
      const inherited = nodes.get(parent)!.ancestors
      for (let index = 0; index < inherited.length; index++) ancestors[index]! |= inherited[index]!
    }
    nodes.set(name, { place, ancestors })
  }
  return (left, right) => {
    const [one, other] = [nodes.get(left)!, nodes.get(right)!]
    return one.ancestors[other.place] === 1 || other.ancestors[one.place] === 1
  }
}

/** For each occupant, the earlier ones that it must wait for. Some follow from others. */
function conflicts(catalogue: Catalogue, occupants: readonly Occupant[]): Set<number>[] {
  const related = kinshipOf(catalogue)
  const ordered = (left: Operation, right: Operation): boolean =>
    related(left.node!, right.node!) ||
    (left.service === right.service && !(PREPARING.includes(left.action) && PREPARING.includes(right.action)))
  const [lastOfOperation, lastOnHost] = [new Map<Operation, number>(), new Map<string, number>()]
  let barrier: number[] = []

  return occupants.map(({ operation, hosts }, index) => {
    if (!operation?.node) {
      const awaited = new Set([...barrier, ...lastOfOperation.values()])
      barrier = [index]
      lastOfOperation.clear()
      lastOnHost.clear()
      return awaited
    }
    const awaited = new Set([...barrier, ...hosts.flatMap((host) => lastOnHost.get(host) ?? [])])
    for (const [other, last] of lastOfOperation) if (ordered(operation, other)) awaited.add(last)
    lastOfOperation.set(operation, index)
    for (const host of hosts) lastOnHost.set(host, index)
    return awaited
  })
}

/** Drops each wait that another one implies, which leaves a graph that can be read. */
function reduced(waits: readonly Set<number>[]): number[][] {
  const upTo: bigint[] = []
  return waits.map((awaited, index) => {
    let implied = 0n
    const needed = [...awaited]
      .sort((left, right) => right - left)
      .filter((earlier) => {
        if (BigInt.asUintN(1, implied >> BigInt(earlier)) === 1n) return false
        implied |= upTo[earlier]!
        return true
      })
    upTo.push(implied | (1n << BigInt(index)))
    return needed
  })
}

/**
 * For each occupant, the places of those that it waits for: every earlier one that is its ancestor or descendant, shares
 * a host with it, or is in its service unless both only install or configure. Sleeps and operations outside the DAG
 * wait for all before them and hold back all after them. Every host thus sees the serial sequence.
 */
export function waitsOf(catalogue: Catalogue, occupants: readonly Occupant[]): number[][] {
  return reduced(conflicts(catalogue, occupants))
}
