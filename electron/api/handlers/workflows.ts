import type { Workflow, workflowMethods } from '../../../shared/contract/workflows.ts'
import { saveWorkflow } from '../../planning/workflows/save.ts'
import { deleteWorkflow, getWorkflow, listWorkflows, type StoredWorkflow } from '../../planning/workflows/stored.ts'
import { describeTarget } from '../../planning/workflows/targets.ts'
import type { Store } from '../../store/store.ts'
import type { Handlers } from '../handler.ts'

function show(store: Store, workflow: StoredWorkflow): Workflow {
  const nodes = workflow.nodes.map(({ target, ...node }) => ({ ...node, runs: describeTarget(store, target.request) }))
  return { ...workflow, nodes }
}

export const workflowHandlers: Handlers<typeof workflowMethods> = {
  'workflows.list': (_, { store }) => listWorkflows(store).map((workflow) => show(store, workflow)),
  'workflows.get': ({ workflowId }, { store }) => show(store, getWorkflow(store, workflowId)),
  'workflows.save': (draft, { store, operator }) => show(store, saveWorkflow(store, draft, operator)),
  'workflows.delete'({ workflowId }, { store }) {
    deleteWorkflow(store, workflowId)
    return {}
  },
}
