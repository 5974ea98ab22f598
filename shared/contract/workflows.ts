import { z } from 'zod'
import { id } from '../model.ts'
import { edge, step } from '../plan.ts'
import { runStatus } from '../status.ts'
import { displayName, target } from '../target.ts'
import { command, nothing, query } from './method.ts'

const oneWorkflow = z.strictObject({ workflowId: id })
const node = z.object({ id: z.string().min(1).max(200), name: displayName, needs: step.shape.needs.default('any') })

const workflow = z.object({
  id,
  name: z.string(),
  owner: z.string().nullable(),
  /** `runs` says in words what the node launches. */
  nodes: z.array(node.extend({ runs: z.string() })),
  edges: z.array(edge),
  lastRun: z.object({ id, status: runStatus }).nullable(),
})
export type Workflow = z.infer<typeof workflow>

const workflowDraft = z.strictObject({
  /** Without it, a new workflow is made. */
  workflowId: id.optional(),
  name: displayName,
  /** A node without a `target` keeps the one that it has. */
  nodes: z.array(node.extend({ target: target.optional() })).max(100),
  edges: z.array(edge).max(300),
})
export type WorkflowDraft = z.infer<typeof workflowDraft>

export const workflowMethods = {
  'workflows.list': query({ about: 'The workflows', input: nothing, output: z.array(workflow) }),
  'workflows.get': query({ about: 'One workflow', input: oneWorkflow, output: workflow }),
  'workflows.save': command({
    about: 'Create or replace a workflow, and become its owner',
    input: workflowDraft,
    output: workflow,
  }),
  'workflows.delete': command({ about: 'Delete a workflow. Its runs stay', input: oneWorkflow, output: nothing }),
}
