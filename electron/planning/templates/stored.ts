import { eq, type SQL } from 'drizzle-orm'
import type { Template } from '../../../shared/contract/templates.ts'
import { Refusal } from '../../../shared/problem.ts'
import { entriesOf, type Mapping } from '../../../shared/value.ts'
import { writeYaml } from '../../formats/yaml/write.ts'
import { bundles } from '../../store/schema/bundles.ts'
import { runs } from '../../store/schema/runs.ts'
import { templates } from '../../store/schema/templates.ts'
import { objects } from '../../store/schema/topology.ts'
import type { Store } from '../../store/store.ts'
import { hideSecrets } from '../../topology/inventory/hidden-values.ts'

/** Its variables are in clear: only `showTemplate` makes it fit for a reply. */
export type StoredTemplate = Omit<Template, 'variables'> & { variables: Mapping }

export function listTemplates(store: Store, where?: SQL): StoredTemplate[] {
  const rows = store.db
    .select({
      row: templates,
      bundleName: bundles.displayName,
      clusterName: objects.name,
      lastRun: { id: runs.id, status: runs.status, createdAt: runs.createdAt },
    })
    .from(templates)
    .innerJoin(bundles, eq(bundles.id, templates.bundleId))
    .innerJoin(objects, eq(objects.id, templates.clusterId))
    .leftJoin(runs, eq(runs.id, templates.lastRunId))
    .where(where)
    .orderBy(templates.name)
    .all()
  return rows.map(({ row: { id, name, bundleId, clusterId, settings, variables }, ...joined }) => ({
    ...settings,
    id,
    name,
    bundleId,
    clusterId,
    ...joined,
    variables: store.unseal<Mapping>(variables),
  }))
}

export function getTemplate(store: Store, templateId: number): StoredTemplate {
  const [template] = listTemplates(store, eq(templates.id, templateId))
  if (template) return template
  throw new Refusal('not-found', `There is no template ${templateId}. It may have been deleted.`)
}

export function showTemplate({ variables, ...template }: StoredTemplate): Template {
  const text = entriesOf(variables).length > 0 ? writeYaml(hideSecrets(variables, false).shown) : ''
  return { ...template, variables: text }
}
