import type { Edge, Plan, Step } from '../../shared/plan.ts'

export type Dag = Pick<Plan, 'steps' | 'edges'>

/** The step with all that it waits for and all that waits for it. */
export function lineage(edges: readonly Edge[], stepId: string): Set<string> {
  return reachable(edges, stepId, 'from', 'to').union(reachable(edges, stepId, 'to', 'from'))
}

function reachable(edges: readonly Edge[], start: string, near: 'from' | 'to', far: 'from' | 'to'): Set<string> {
  const leaving = Map.groupBy(edges, (edge) => edge[near])
  const found = new Set([start])
  for (const id of found) for (const edge of leaving.get(id) ?? []) found.add(edge[far])
  return found
}

/** For each step, the weight of the heaviest chain that ends with it, and the step before it in that chain. */
export function heaviestChains(
  { steps, edges }: Dag,
  weigh: (step: Step) => number,
): Map<string, { weight: number; after?: string }> {
  const arriving = Map.groupBy(edges, (edge) => edge.to)
  const chains = new Map<string, { weight: number; after?: string }>()
  for (const step of steps) {
    let [before, after]: [number, string?] = [0]
    for (const { from } of arriving.get(step.id) ?? []) {
      const weight = chains.get(from)?.weight ?? 0
      if (after === undefined || weight > before) [before, after] = [weight, from]
    }
    chains.set(step.id, { weight: before + weigh(step), after })
  }
  return chains
}

/** The chain that bounds how soon the plan can end. */
export function criticalPath(dag: Dag, weigh: (step: Step) => number): Set<string> {
  const chains = heaviestChains(dag, weigh)
  const last = [...chains].toSorted(([, left], [, right]) => left.weight - right.weight).at(-1)
  const path = new Set<string>()
  for (let id = last?.[0]; id !== undefined; id = chains.get(id)?.after) path.add(id)
  return path
}

/** Drops each success edge that a longer chain of them implies. Every edge must point forward in `order`. */
export function withoutImpliedEdges(order: readonly string[], edges: readonly Edge[]): Edge[] {
  const place = new Map(order.map((id, index) => [id, index]))
  const nearestFirst = edges
    .filter((edge) => edge.when === 'success')
    .sort((left, right) => place.get(left.to)! - place.get(right.to)!)
  const leaving = Map.groupBy(nearestFirst, (edge) => edge.from)
  const reachBits = new Map<string, bigint>()
  const implied = new Set<Edge>()
  for (const id of order.toReversed()) {
    let bits = 0n
    for (const edge of leaving.get(id) ?? []) {
      const bit = 1n << BigInt(place.get(edge.to)!)
      if (bits & bit) implied.add(edge)
      else bits |= bit | reachBits.get(edge.to)!
    }
    reachBits.set(id, bits)
  }
  return edges.filter((edge) => !implied.has(edge))
}

export function matchingSteps(steps: readonly Step[], search: string): Step[] {
  const words = search.toLowerCase().match(/\S+/g) ?? []
  return steps.filter(({ title, fold, hosts }) =>
    words.every((word) => [title, fold ?? '', ...hosts].some((text) => text.toLowerCase().includes(word))),
  )
}
