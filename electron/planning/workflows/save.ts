import { eq } from 'drizzle-orm'
import type { WorkflowDraft } from '../../../shared/contract/workflows.ts'
import { Refusal, refuseIfAny, type Problem } from '../../../shared/problem.ts'
import { orderNodes } from '../../../shared/workflow.ts'
import { operatorIdOf } from '../../access/owners.ts'
import { workflows } from '../../store/schema/workflows.ts'
import type { Store } from '../../store/store.ts'
import { getWorkflow, listWorkflows, type StoredGraph, type StoredNode, type StoredWorkflow } from './stored.ts'
import { checkTarget } from './targets.ts'

function repeated(texts: string[]): string[] {
  return [...Map.groupBy(texts, (text) => text)].flatMap(([text, all]) => (all.length > 1 ? text : []))
}

function graphProblems({ nodes, edges }: WorkflowDraft): Problem[] {
  const names = new Map(nodes.map(({ id, name }) => [id, name]))
  const strangers = new Set(edges.flatMap(({ from, to }) => [from, to]).filter((id) => !names.has(id)))
  const links = edges.map(({ from, to }) => `${names.get(from) ?? from} to ${names.get(to) ?? to}`)
  return [
    ...repeated(nodes.map(({ id }) => id)).map((id) => `Several nodes have the id ${id}.`),
    ...repeated(nodes.map(({ name }) => name)).map((name) => `Several nodes are named ${name}.`),
    ...[...strangers].map((id) => `An edge names ${id}, which is not a node.`),
    ...repeated(links).map((link) => `Several edges lead from ${link}. Keep one; "always" covers both outcomes.`),
    ...nodes
      .filter(({ target }) => target?.request.kind === 'workflow')
      .map(({ name }) => `${name} launches a workflow, which a node cannot.`),
  ].map((message) => ({ message }))
}

function graphOf(store: Store, draft: WorkflowDraft, earlier: StoredNode[]): StoredGraph {
  refuseIfAny(graphProblems(draft), 'The workflow was not saved.')
  const nodes = draft.nodes.map(({ target: given, ...node }) => {
    if (given) checkTarget(store, given.request)
    const target = given ?? earlier.find(({ id }) => id === node.id)?.target
    if (!target) throw new Refusal('invalid', `Say what the node ${node.name} launches.`)
    return { ...node, target }
  })
  const ordered = orderNodes({ nodes, edges: draft.edges })
  if ('cycle' in ordered) throw new Refusal('invalid', ordered.cycle)
  return { nodes: ordered.order, edges: draft.edges }
}

/** Whoever saves a workflow becomes its owner, so that nobody can put work under another's permissions. */
export function saveWorkflow(store: Store, draft: WorkflowDraft, operator: string | null): StoredWorkflow {
  const { workflowId, name } = draft
  if (listWorkflows(store, eq(workflows.name, name)).some(({ id }) => id !== workflowId))
    throw new Refusal('conflict', `There is already a workflow named ${name}.`)
  const earlier = workflowId === undefined ? [] : getWorkflow(store, workflowId).nodes
  const row = { name, ownerId: operatorIdOf(store, operator), graph: store.seal(graphOf(store, draft, earlier)) }
  const { id } = store.db
    .insert(workflows)
    .values({ ...row, id: workflowId })
    .onConflictDoUpdate({ target: workflows.id, set: row })
    .returning({ id: workflows.id })
    .get()
  return getWorkflow(store, id)
}
