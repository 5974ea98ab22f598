import { Refusal } from '../../../shared/problem.ts'
import { byCodePoint } from '../../../shared/words.ts'
import { parseName } from './names.ts'

/** From each node to its neighbours in one direction. */
export type Links = ReadonlyMap<string, readonly string[]>

const SERVICE_ORDER = 'exporter zookeeper hadoop ranger hdfs yarn hive hbase spark spark3 knox'.split(' ')

export function inverted(links: Links): Links {
  const inverse = new Map([...links.keys()].map((name) => [name, [] as string[]]))
  for (const [name, others] of links) for (const other of others) inverse.get(other)!.push(name)
  return inverse
}

/** The starts, and all that the links lead to from them. */
export function reachable(links: Links, starts: Iterable<string>): Set<string> {
  const reached = new Set(starts)
  for (const name of reached) for (const next of links.get(name) ?? []) reached.add(next)
  return reached
}

function priorityOf(name: string): number {
  const place = SERVICE_ORDER.indexOf(parseName(name).service)
  return place < 0 ? SERVICE_ORDER.length : place
}

/** Every stuck node depends on another, so following them must come round. */
function cycleAmong(stuck: Set<string>, dependencies: Links): string[] {
  const path = new Set<string>()
  let [name] = stuck
  while (!path.has(name!)) {
    path.add(name!)
    name = dependencies.get(name!)!.find((other) => stuck.has(other))
  }
  return [...path, name!].slice([...path].indexOf(name!))
}

/** tdp-lib's order: of the nodes that are ready, always the first by service priority and then by name. */
export function referenceOrder(dependencies: Links): string[] {
  const ranked = [...dependencies.keys()]
    .map((name) => ({ name, priority: priorityOf(name) }))
    .sort((left, right) => left.priority - right.priority || byCodePoint(left.name, right.name))
  const rank = new Map(ranked.map(({ name }, index) => [name, index]))
  const dependents = inverted(dependencies)
  const waiting = new Map([...dependencies].map(([name, others]) => [name, others.length]))
  const ready = ranked.flatMap(({ name }) => (waiting.get(name) === 0 ? name : [])).reverse()
  const order: string[] = []
  for (let name = ready.pop(); name !== undefined; name = ready.pop()) {
    order.push(name)
    waiting.delete(name)
    for (const next of dependents.get(name)!) {
      waiting.set(next, waiting.get(next)! - 1)
      if (waiting.get(next) === 0)
        ready.splice(ready.findLastIndex((other) => rank.get(other)! > rank.get(next)!) + 1, 0, next)
    }
  }
  if (waiting.size === 0) return order
  const cycle = cycleAmong(new Set(waiting.keys()), dependencies).join(' → ')
  throw new Refusal('invalid', 'The operations depend on each other in a cycle.', [
    { message: `Each of these depends on the next: ${cycle}.`, remedy: 'Remove one of these dependencies.' },
  ])
}
