import type { Edge, Step } from '../../shared/plan.ts'
import { type Dag, heaviestChains, withoutImpliedEdges } from './relations.ts'

/** One box on the graph: a step, or all the steps of a closed fold. */
export interface Box {
  id: string
  /** Set for a closed fold. */
  fold: string | null
  /** The fold of its steps, open or closed. */
  lane: string | null
  stepIds: string[]
}

/** What is drawn of a plan. Edges join boxes. */
export interface Outline {
  /** In an order in which every edge points forward. */
  boxes: Box[]
  edges: Edge[]
  /** Folds can each wait for a part of the other. These are the edges that point back. */
  returns: Edge[]
}

export interface Simplification {
  closedFolds: ReadonlySet<string>
  hideNoops: boolean
}

/** A noop that joins more pairs than this is clearer than the edges that would replace it. */
const mostBridges = 100

export function outline(plan: Dag, { closedFolds, hideNoops }: Simplification): Outline {
  const reduced = {
    steps: plan.steps,
    edges: withoutImpliedEdges(
      plan.steps.map((step) => step.id),
      plan.edges,
    ),
  }
  const dag = hideNoops ? withoutNoops(reduced) : reduced
  const boxes = boxesOf(dag, closedFolds)
  const places = new Map(boxes.flatMap((box, place) => box.stepIds.map((id) => [id, place])))
  const forward: Edge[] = []
  const backward: Edge[] = []
  for (const edge of dag.edges) {
    const [from, to] = [places.get(edge.from)!, places.get(edge.to)!]
    if (from !== to)
      (from < to ? forward : backward).push({ from: boxes[from]!.id, to: boxes[to]!.id, when: edge.when })
  }
  return {
    boxes,
    edges: withoutImpliedEdges(
      boxes.map((box) => box.id),
      distinct(forward),
    ),
    returns: distinct(backward),
  }
}

function distinct(edges: readonly Edge[]): Edge[] {
  return [...new Map(edges.map((edge) => [JSON.stringify([edge.from, edge.to, edge.when]), edge])).values()]
}

/** A closed fold stands at the depth of its last step, so it comes after the folds that it needs to finish. */
function boxesOf(dag: Dag, closedFolds: ReadonlySet<string>): Box[] {
  const depths = heaviestChains(dag, () => 1)
  const closedFold = ({ fold }: Step): string | null => (fold !== null && closedFolds.has(fold) ? fold : null)
  const groups = Map.groupBy(dag.steps, (step) => (closedFold(step) === null ? `step:${step.id}` : `fold:${step.fold}`))
  return [...groups]
    .map(([id, steps]) => ({
      box: { id, fold: closedFold(steps[0]!), lane: steps[0]!.fold, stepIds: steps.map((step) => step.id) },
      depth: steps.reduce((deepest, step) => Math.max(deepest, depths.get(step.id)!.weight), 0),
    }))
    .sort((left, right) => left.depth - right.depth)
    .map(({ box }) => box)
}

/** Joins what comes before each noop to what comes after it. */
function withoutNoops({ steps, edges }: Dag): Dag {
  const arriving = Map.groupBy(edges, (edge) => edge.to)
  const leaving = Map.groupBy(edges, (edge) => edge.from)
  const hidden = new Map<string, Edge[]>()
  const kept: Edge[][] = []
  for (const step of steps) {
    const direct = arriving.get(step.id) ?? []
    const bridged = distinct(
      direct.flatMap((edge) => hidden.get(edge.from)?.map((before) => ({ ...before, to: step.id })) ?? edge),
    )
    const onward = leaving.get(step.id) ?? []
    const hides =
      step.type === 'noop' &&
      bridged.length * onward.length <= mostBridges &&
      onward.every((edge) => edge.when === 'success')
    if (hides) hidden.set(step.id, bridged)
    else kept.push(bridged)
  }
  return { steps: steps.filter((step) => !hidden.has(step.id)), edges: kept.flat() }
}
