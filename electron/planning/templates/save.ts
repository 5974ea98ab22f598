import { eq } from 'drizzle-orm'
import { refuseIfAny, type Problem } from '../../../shared/problem.ts'
import { templateFields, type TemplateFields } from '../../../shared/template.ts'
import { requireInstanceGroups } from '../../ansible/remote/instance-groups.ts'
import { templates } from '../../store/schema/templates.ts'
import type { Store } from '../../store/store.ts'
import { hideSecrets, restoreSecrets } from '../../topology/inventory/hidden-values.ts'
import { inventoryCluster } from '../../topology/inventory/stored.ts'
import { parseVariables } from './extra-variables.ts'
import { findPlaybook } from './playbook.ts'
import { getTemplate, listTemplates, type StoredTemplate } from './stored.ts'

function problemsOf(store: Store, fields: TemplateFields, templateId: number | undefined): Problem[] {
  const problems: Problem[] = []
  if (listTemplates(store, eq(templates.name, fields.name)).some(({ id }) => id !== templateId)) {
    problems.push({ field: 'name', message: 'Another template has this name.' })
  }
  if (fields.instanceGroupRoutingVar && fields.sliceCount > 1) {
    problems.push({
      field: 'instanceGroupRoutingVar',
      message: 'A template cannot both route and slice.',
      remedy: 'Clear the routing variable, or set the slices to 1.',
    })
  }
  return problems
}

/** Stores `base` with the changes: as a new template, or over `templateId`. */
export function saveTemplate(
  store: Store,
  base: Partial<TemplateFields>,
  changes: Partial<TemplateFields>,
  templateId?: number,
): StoredTemplate {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined)
  const fields = templateFields.strip().parse({ ...base, ...Object.fromEntries(given) })
  return store.transaction(() => {
    refuseIfAny(problemsOf(store, fields, templateId), 'The template was not saved.')
    findPlaybook(store, fields)
    inventoryCluster(store, fields.clusterId)
    requireInstanceGroups(store, fields.instanceGroups)
    const { name, bundleId, clusterId, variables: text, ...settings } = fields
    const { hidden } = hideSecrets(templateId === undefined ? {} : getTemplate(store, templateId).variables, false)
    const variables = store.seal(restoreSecrets(parseVariables(text), hidden))
    const row = { name, bundleId, clusterId, settings, variables }
    const { id } = store.db
      .insert(templates)
      .values({ ...row, id: templateId })
      .onConflictDoUpdate({ target: templates.id, set: row })
      .returning({ id: templates.id })
      .get()
    return getTemplate(store, id)
  })
}

export function deleteTemplate(store: Store, templateId: number): void {
  store.db
    .delete(templates)
    .where(eq(templates.id, getTemplate(store, templateId).id))
    .run()
}
