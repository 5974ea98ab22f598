import type { Parameter } from '../../../shared/parameters.ts'
import { mappingOf, type Mapping } from '../../../shared/value.ts'
import type { Action, ScriptEntry, Template } from '../../bundles/adcm/model.ts'
import { readRenderedConfig, readRenderedScripts } from '../../bundles/adcm/rendered.ts'
import { renderYamlTemplate } from '../../formats/jinja/index.ts'
import type { Store } from '../../store/store.ts'
import { consoleUuid, NO_CONSUL } from './extra-vars.ts'
import { inventoryGroups, type RunGroups } from './groups.ts'
import { Handover } from './handover.ts'
import { sharedVarsReader } from './nodes.ts'
import { ownerGroup, type Scope } from './scope.ts'

// Templates are rendered before any run or job exists, so the paths of file values in them start with these stand-ins.
const PENDING_FOLDER = '/windlass-job-files'
const PENDING_TASK = 'task.pending'

export interface Rendering {
  store: Store
  scope: Scope
  action: Action
  root: string
  groups: RunGroups
  upgrade: boolean
}

function sharedContext({ store, scope, action, groups }: Rendering, handover: Handover): Mapping {
  return {
    ...sharedVarsReader(store, scope, handover, 'template')(),
    groups: mappingOf(inventoryGroups(scope, groups)),
    action: { name: action.name, owner_group: ownerGroup(scope.owner) },
    adcm: { uuid: consoleUuid(store) },
    env: NO_CONSUL,
  }
}

function render({ root }: Rendering, { path }: Template, context: Mapping): ReturnType<typeof renderYamlTemplate> {
  return renderYamlTemplate({ root, path, context })
}

export function launchParameters(rendering: Rendering): Parameter[] {
  const { action, root } = rendering
  const template = action.configTemplate
  if (!template) return action.config
  const context = sharedContext(rendering, new Handover(PENDING_FOLDER))
  return readRenderedConfig(render(rendering, template, context), { root, template })
}

export function actionScripts(
  rendering: Rendering,
  form: Parameters<Handover['convert']>[1] | null,
  verbose: boolean,
): ScriptEntry[] {
  const { action, root, scope, upgrade } = rendering
  const template = action.scriptsTemplate
  if (!template) return action.scripts
  const handover = new Handover(PENDING_FOLDER)
  const task = { config: form && handover.convert(PENDING_TASK, form), verbose }
  const output = render(rendering, template, { ...sharedContext(rendering, handover), task })
  return readRenderedScripts(output, { root, template, owner: scope.owner.prototype!, action, upgrade })
}

/** Points the paths that a template put into a script's params at the job's own files. */
export function withJobFiles(params: Mapping, folder: string, task: string): Mapping {
  const escaped = JSON.stringify(folder).slice(1, -1)
  const text = JSON.stringify(params).replaceAll(`${PENDING_FOLDER}/${PENDING_TASK}`, `${PENDING_FOLDER}/${task}`)
  return JSON.parse(text.replaceAll(PENDING_FOLDER, () => escaped)) as Mapping
}
