import { z } from 'zod'
import { id } from './model.ts'
import type { Edge } from './plan.ts'
import { webhookDelivery } from './template.ts'

export const workflowRequest = z.strictObject({
  kind: z.literal('workflow'),
  workflowId: id,
  /** Handed on to each template in the workflow. */
  webhook: webhookDelivery.optional(),
})
export type WorkflowRequest = z.infer<typeof workflowRequest>

export const edgeMeanings: Record<Edge['when'], string> = {
  success: 'On success',
  failure: 'On failure',
  always: 'Always',
}

export interface Graph<Node> {
  nodes: readonly Node[]
  edges: readonly Edge[]
}

/** The nodes in an order that a serial run could follow, or a sentence that names a cycle. */
export function orderNodes<Node extends { id: string; name: string }>({
  nodes,
  edges,
}: Graph<Node>): { order: Node[] } | { cycle: string } {
  const byId = new Map(nodes.map((node) => [node.id, node]))
  const edgesInto = Map.groupBy(edges, ({ to }) => to)
  const order = new Set<Node>()

  function visit(node: Node, later: Node[]): Node[] | undefined {
    if (later.includes(node)) return [node, ...later.slice(0, later.indexOf(node) + 1)]
    if (order.has(node)) return undefined
    for (const { from } of edgesInto.get(node.id) ?? []) {
      const cycle = visit(byId.get(from)!, [node, ...later])
      if (cycle) return cycle
    }
    order.add(node)
    return undefined
  }

  for (const node of nodes) {
    const cycle = visit(node, [])
    if (cycle) return { cycle: `A workflow cannot have a cycle: ${cycle.map(({ name }) => name).join(' → ')}.` }
  }
  return { order: [...order] }
}

/** Two nodes have one edge at most, so this also changes the kind of an edge. */
export function withEdge(edges: readonly Edge[], edge: Edge): Edge[] {
  const index = edges.findIndex(({ from, to }) => from === edge.from && to === edge.to)
  return index < 0 ? [...edges, edge] : edges.with(index, edge)
}

export function withoutEdge(edges: readonly Edge[], gone: Pick<Edge, 'from' | 'to'>): Edge[] {
  return edges.filter(({ from, to }) => from !== gone.from || to !== gone.to)
}

export function withoutNode<Node extends { id: string }>(
  { nodes, edges }: Graph<Node>,
  nodeId: string,
): { nodes: Node[]; edges: Edge[] } {
  return {
    nodes: nodes.filter((node) => node.id !== nodeId),
    edges: edges.filter(({ from, to }) => from !== nodeId && to !== nodeId),
  }
}
