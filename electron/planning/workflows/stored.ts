import { eq, type SQL } from 'drizzle-orm'
import type { Workflow } from '../../../shared/contract/workflows.ts'
import type { Edge } from '../../../shared/plan.ts'
import { Refusal } from '../../../shared/problem.ts'
import type { Target } from '../../../shared/target.ts'
import { operators } from '../../store/schema/access.ts'
import { runs } from '../../store/schema/runs.ts'
import { workflows } from '../../store/schema/workflows.ts'
import type { Store } from '../../store/store.ts'

export type StoredNode = Omit<Workflow['nodes'][number], 'runs'> & { target: Target }

export interface StoredGraph {
  /** In an order that a serial run could follow. */
  nodes: StoredNode[]
  edges: Edge[]
}

export type StoredWorkflow = Omit<Workflow, 'nodes'> & StoredGraph & { ownerId: number | null }

export function listWorkflows(store: Store, where?: SQL): StoredWorkflow[] {
  return store.db
    .select({ row: workflows, owner: operators.name, lastRun: { id: runs.id, status: runs.status } })
    .from(workflows)
    .leftJoin(operators, eq(operators.id, workflows.ownerId))
    .leftJoin(runs, eq(runs.id, workflows.lastRunId))
    .where(where)
    .orderBy(workflows.name)
    .all()
    .map(({ row: { id, name, ownerId, graph }, ...joined }) => ({
      id,
      name,
      ownerId,
      ...joined,
      ...store.unseal<StoredGraph>(graph),
    }))
}

export function getWorkflow(store: Store, workflowId: number): StoredWorkflow {
  const [workflow] = listWorkflows(store, eq(workflows.id, workflowId))
  if (workflow) return workflow
  throw new Refusal('not-found', `There is no workflow ${workflowId}. It may have been deleted.`)
}

export function deleteWorkflow(store: Store, workflowId: number): void {
  const { id } = getWorkflow(store, workflowId)
  store.db.delete(workflows).where(eq(workflows.id, id)).run()
}
