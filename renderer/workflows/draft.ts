import type { Workflow } from '../../shared/contract/workflows.ts'
import type { Edge } from '../../shared/plan.ts'
import type { TargetInput } from '../../shared/target.ts'

/** It has a `target` only if that was chosen since the last save. */
export type DraftNode = Workflow['nodes'][number] & { target?: TargetInput }

export interface Draft {
  name: string
  nodes: DraftNode[]
  edges: Edge[]
}

export function withNode(draft: Draft, node: DraftNode): Draft {
  const index = draft.nodes.findIndex(({ id }) => id === node.id)
  return { ...draft, nodes: index < 0 ? [...draft.nodes, node] : draft.nodes.with(index, node) }
}
