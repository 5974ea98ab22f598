import type { Edge, Plan, Step } from '../../shared/plan.ts'
import { Refusal } from '../../shared/problem.ts'
import { hasFailed, type JobStatus } from '../../shared/status.ts'
import { listed } from '../../shared/words.ts'

/** One run's way through its plan. It knows no clock, store or process: it is told what ended, and says what is next. */
export interface Walk {
  /** The steps whose turn has come, the one with the longest path after it first. */
  ready: () => readonly Step[]
  start: (step: Step) => void
  /** Returns the steps that now will never start. */
  end: (step: Step, status: JobStatus) => Step[]
  /** Nothing new starts. Returns the steps that this passes over. */
  halt: () => Step[]
  /** The first step whose failure fails the run. */
  failedStep: () => Step | undefined
  isOver: () => boolean
}

interface Node {
  step: Step
  position: number
  next: { node: Node; when: Edge['when'] }[]
  edgesIn: number
  edgesDecided: number
  edgesHeld: number
  pathLength: number
  phase: 'pending' | 'running' | 'over'
}

function nodesOf({ steps, edges }: Plan): Map<string, Node> {
  const nodes = new Map<string, Node>()
  for (const [position, step] of steps.entries()) {
    if (nodes.has(step.id)) throw new Refusal('invalid', `The plan has two steps named ${step.id}.`)
    nodes.set(step.id, {
      step,
      position,
      next: [],
      edgesIn: 0,
      edgesDecided: 0,
      edgesHeld: 0,
      pathLength: 0,
      phase: 'pending',
    })
  }
  for (const { from, to, when } of edges) {
    const [source, node] = [nodes.get(from), nodes.get(to)]
    if (!source || !node) throw new Refusal('invalid', `The plan leads from ${from} to ${to}, but lacks one of them.`)
    source.next.push({ node, when })
    node.edgesIn++
  }
  return nodes
}

function inDependencyOrder(nodes: Node[]): Node[] {
  const edgesLeft = nodes.map((node) => node.edgesIn)
  const order = nodes.filter((node) => node.edgesIn === 0)
  for (const { next } of order) {
    for (const { node } of next) if (--edgesLeft[node.position]! === 0) order.push(node)
  }
  const stuck = nodes.filter((node) => edgesLeft[node.position]! > 0).map((node) => node.step.title)
  if (stuck.length > 0)
    throw new Refusal('invalid', `A cycle in the plan keeps these steps from starting: ${listed(stuck)}.`)
  return order
}

function measurePaths(nodes: Node[]): void {
  for (const node of inDependencyOrder(nodes).reverse()) {
    const after = node.next.reduce((longest, edge) => Math.max(longest, edge.node.pathLength), 0)
    node.pathLength = after + (node.step.type === 'noop' ? 0 : 1)
  }
}

export function createWalk(plan: Plan): Walk {
  const byId = nodesOf(plan)
  const nodes = [...byId.values()]
  measurePaths(nodes)
  const ready: Step[] = []
  let left = nodes.length
  let failedStep: Step | undefined

  function makeReady({ step, pathLength, position }: Node): void {
    const ahead = ready.findLastIndex(({ id }) => {
      const other = byId.get(id)!
      return (other.pathLength - pathLength || position - other.position) > 0
    })
    ready.splice(ahead + 1, 0, step)
  }

  function close(node: Node): void {
    node.phase = 'over'
    left--
  }

  /** No edge holds that leaves a step which was passed over, not even `always`. */
  function follow(ended: Node, outcome: 'success' | 'failure'): Step[] {
    const closed = [ended]
    for (const source of closed) {
      for (const { node, when } of source.next) {
        if (source === ended && (when === outcome || when === 'always')) node.edgesHeld++
        if (++node.edgesDecided < node.edgesIn || node.phase !== 'pending') continue
        if (node.edgesHeld >= (node.step.needs === 'all' ? node.edgesIn : 1)) makeReady(node)
        else {
          close(node)
          closed.push(node)
        }
      }
    }
    return closed.slice(1).map((node) => node.step)
  }

  function halt(): Step[] {
    ready.length = 0
    const pending = nodes.filter((node) => node.phase === 'pending')
    pending.forEach(close)
    return pending.map((node) => node.step)
  }

  nodes.filter((node) => node.edgesIn === 0).forEach(makeReady)
  return {
    ready: () => ready,
    start(step) {
      ready.splice(ready.indexOf(step), 1)
      byId.get(step.id)!.phase = 'running'
    },
    end(step, status) {
      const node = byId.get(step.id)!
      close(node)
      if (status === 'cancelled' || status === 'interrupted') return halt()
      if (!hasFailed(status) || step.onFailure === 'ignore') return follow(node, 'success')
      const handled = step.onFailure === 'branch' && node.next.some(({ when }) => when !== 'success')
      if (!handled) failedStep ??= step
      return step.onFailure === 'halt' ? halt() : follow(node, 'failure')
    },
    halt,
    failedStep: () => failedStep,
    isOver: () => left === 0,
  }
}
