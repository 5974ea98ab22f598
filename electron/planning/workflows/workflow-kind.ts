import { eq } from 'drizzle-orm'
import { newStep } from '../../../shared/plan.ts'
import { Refusal } from '../../../shared/problem.ts'
import type { Target } from '../../../shared/target.ts'
import type { WorkflowRequest } from '../../../shared/workflow.ts'
import { operatorIdOf, requireOwner } from '../../access/owners.ts'
import { runs } from '../../store/schema/runs.ts'
import { workflows } from '../../store/schema/workflows.ts'
import type { RunKind } from '../run-kind.ts'
import { getWorkflow, type StoredWorkflow } from './stored.ts'
import { describeTarget } from './targets.ts'

/** The workflow as it was at launch: a later edit does not reach the run. */
interface WorkflowState extends Pick<StoredWorkflow, 'nodes' | 'ownerId'>, Omit<WorkflowRequest, 'kind'> {
  launcherId: number | null
}

/** Only templates have variables to take a webhook's payload, and workflows hand it on to theirs. */
export function withDelivery(target: Target, webhook: WorkflowRequest['webhook']): Target {
  const { request } = target
  return request.kind === 'template' || request.kind === 'workflow'
    ? { ...target, request: { ...request, webhook } }
    : target
}

export const workflowKind: RunKind<WorkflowRequest, WorkflowState> = {
  plan(store, { workflowId, webhook }) {
    const { name, ownerId, nodes, edges } = getWorkflow(store, workflowId)
    requireOwner(store, { name, ownerId })
    if (nodes.length === 0) throw new Refusal('invalid', `${name} has no node yet.`)
    const steps = nodes.map(({ id, name: title, needs, target }) =>
      newStep({ id, title, type: 'run', needs, onFailure: 'branch', details: [describeTarget(store, target.request)] }),
    )
    return {
      objectId: null,
      plan: { title: name, clusterId: null, steps, edges, warnings: [] },
      state: { workflowId, webhook, nodes, ownerId, launcherId: null },
    }
  },

  started({ store, id, state, saveState }) {
    const { operator } = store.db.select().from(runs).where(eq(runs.id, id)).get()!
    saveState({ ...state, launcherId: operatorIdOf(store, operator) })
    store.db.update(workflows).set({ lastRunId: id }).where(eq(workflows.id, state.workflowId)).run()
  },

  prepare({ state: { nodes, webhook, ownerId, launcherId } }, step) {
    const { target } = nodes.find(({ id }) => id === step.id)!
    return { type: 'run', target: withDelivery(target, webhook), ownerId, launcherId }
  },
}
