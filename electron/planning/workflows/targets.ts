import { eq } from 'drizzle-orm'
import type { LaunchRequest } from '../../../shared/launch.ts'
import { refuseIfAny, type Problem } from '../../../shared/problem.ts'
import { fieldLabels, ignoredFields, type TemplateRequest } from '../../../shared/template.ts'
import { templates } from '../../store/schema/templates.ts'
import { objects } from '../../store/schema/topology.ts'
import { workflows } from '../../store/schema/workflows.ts'
import type { Store } from '../../store/store.ts'
import { getObject } from '../../topology/objects.ts'
import { getTemplate } from '../templates/stored.ts'
import { getWorkflow } from './stored.ts'

/** In words, and without any value that could be a secret. */
export function describeTarget(store: Store, request: LaunchRequest): string {
  const nameIn = (table: typeof templates | typeof workflows | typeof objects, id: number): string =>
    store.db.select({ name: table.name }).from(table).where(eq(table.id, id)).get()?.name ?? '(deleted)'
  switch (request.kind) {
    case 'template': {
      const { limit, check } = request.prompts ?? {}
      const parts = [`Template ${nameIn(templates, request.templateId)}`, limit && `on ${limit}`, check && '(check)']
      return parts.filter(Boolean).join(' ')
    }
    case 'workflow':
      return `Workflow ${nameIn(workflows, request.workflowId)}`
    case 'action':
      return `Action ${request.action} on ${nameIn(objects, request.objectId)}`
    default:
      return `Run of ${request.kind}${'clusterId' in request ? ` on ${nameIn(objects, request.clusterId)}` : ''}`
  }
}

function promptProblems(store: Store, { templateId, prompts = {} }: TemplateRequest): Problem[] {
  const { name, asked, instanceGroupRoutingVar } = getTemplate(store, templateId)
  const problems = ignoredFields(asked, prompts).map((field) => ({
    field,
    message: `${name} does not ask for this at launch: ${fieldLabels[field]}.`,
  }))
  if (instanceGroupRoutingVar && !prompts.instanceGroups?.length && (prompts.sliceCount ?? 1) > 1)
    problems.push({ field: 'sliceCount', message: `${name} routes its hosts, so it cannot also slice them.` })
  return problems
}

/** Refuses only what is wrong whenever it runs: an action that is unavailable today may be available in its turn. */
export function checkTarget(store: Store, request: LaunchRequest): void {
  if (request.kind === 'template') refuseIfAny(promptProblems(store, request), 'This launch cannot be saved.')
  if (request.kind === 'workflow') getWorkflow(store, request.workflowId)
  if (request.kind === 'action') getObject(store, request.objectId)
}
