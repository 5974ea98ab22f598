import type { Action } from '../model.ts'
import { readConfig } from './config.ts'
import { CONTRACTS, readVenv } from './contracts.ts'
import { readName, readWording, type Field } from './field.ts'
import { readJinjaTemplate, readTemplate } from './files.ts'
import { readHcAcl } from './mapping-rules.ts'
import { isClusterSide, type Owner } from './owner.ts'
import { checkMappingCommits, readScript, readScripts, type ScriptContext } from './scripts.ts'
import { readTransitions } from './states.ts'

const HOST_MAINTENANCE_ACTIONS = ['adcm_host_turn_on_maintenance_mode', 'adcm_host_turn_off_maintenance_mode']

export const DELETE_SERVICE_ACTION = 'adcm_delete_service'

/** Actions that the console starts by itself, and leaves out of action lists. */
export const RESERVED_ACTIONS = [
  ...HOST_MAINTENANCE_ACTIONS,
  'adcm_turn_on_maintenance_mode',
  'adcm_turn_off_maintenance_mode',
  DELETE_SERVICE_ACTION,
]

const COMMON_KEYS = [
  'display_name',
  'description',
  'ui_options',
  'states',
  'masking',
  'on_success',
  'on_fail',
  'config',
  'config_template',
  'wizard_template',
  'allow_to_terminate',
  'host_action',
  'allow_for_action_host_group',
  'allow_in_maintenance_mode',
]
const ORIGINAL_KEYS = [...COMMON_KEYS, 'hc_acl', 'config_jinja', 'params', 'venv', 'log_files', 'partial_execution']
const SCRIPT_SOURCES = ['scripts', 'scripts_template', 'scripts_jinja']

function checkKeys(field: Field, owner: Owner): void {
  if (!CONTRACTS[owner.contractVersion].original) {
    field.has([], ['scripts', ...(isClusterSide(owner) ? ['scripts_template', 'hc_acl'] : []), ...COMMON_KEYS])
    return
  }
  const type = field.need('type').oneOf(['job', 'task'])
  if (type === 'job') field.has(['type', 'script', 'script_type'], ORIGINAL_KEYS)
  else if (type === 'task') field.has(['type'], [...SCRIPT_SOURCES, ...ORIGINAL_KEYS])
  field.get('log_files').texts()
  field.get('partial_execution').flag()
}

function checkCombinations(field: Field): void {
  field.exclusive(SCRIPT_SOURCES, 'written')
  field.exclusive(['config', 'config_template', 'config_jinja'], 'written')
  for (const key of ['config', 'config_jinja', 'hc_acl']) field.exclusive([key, 'wizard_template'], 'written')
  field.exclusive(['states', 'masking'], 'written')
  field.get('states').has(['available'], ['on_success', 'on_fail'])
  for (const key of ['on_success', 'on_fail']) {
    if (!field.get(key).written || field.get('masking').written) continue
    field.get(key).report(`"${key}" needs "masking".`, 'Use "masking" in place of "states", or move it under "states".')
  }
  if (field.get('host_action').value === true && field.get('allow_for_action_host_group').value === true) {
    field.exclusive(['host_action', 'allow_for_action_host_group'])
  }
}

function checkReserved(field: Field, name: string, owner: Owner): void {
  if (!RESERVED_ACTIONS.includes(name)) return
  for (const entry of ['config', 'hc_acl', 'ui_options'].map((key) => field.get(key))) {
    if (entry.written) entry.report(`${name} starts without a dialog, so it cannot have this key.`, 'Remove it.')
  }
  if (!HOST_MAINTENANCE_ACTIONS.includes(name)) return
  if (owner.type !== 'cluster')
    field.report(`${name} belongs on the cluster.`, 'Move it to the actions of the cluster.')
  else if (field.get('host_action').value !== true)
    field.report(`${name} must be a host action.`, 'Add "host_action: true".')
}

function readActionScripts(
  field: Field,
  name: string,
  context: ScriptContext,
): Pick<Action, 'scripts' | 'scriptsTemplate'> {
  const type = field.get('type').value
  if (type === 'job') {
    checkMappingCommits([field], context)
    const script = readScript(field, name, context)
    return { scripts: script ? [script] : [] }
  }
  const needsScripts = type === 'task' || !CONTRACTS[context.owner.contractVersion].original
  if (needsScripts && !SCRIPT_SOURCES.some((key) => field.get(key).given)) {
    field.report('The action has no scripts.', 'Add "scripts" or "scripts_template".')
  }
  return {
    scripts: readScripts(field.get('scripts'), context),
    scriptsTemplate: readTemplate(field.get('scripts_template')) ?? readJinjaTemplate(field.get('scripts_jinja')),
  }
}

/** What an action and an upgrade have in common. */
export function readLaunchable(
  field: Field,
  name: string,
  owner: Owner,
): Pick<
  Action,
  'name' | 'displayName' | 'description' | 'uiOptions' | 'venv' | 'config' | 'masking' | 'onSuccess' | 'onFail'
> {
  return {
    name,
    ...readWording(field, name),
    uiOptions: field.get('ui_options').mapping() ?? {},
    venv: readVenv(field.get('venv'), owner.contractVersion) ?? owner.venv,
    config: readConfig(field.get('config'), 'launch'),
    ...readTransitions(field),
  }
}

function readAction(field: Field, owner: Owner): Action {
  const name = readName(field.keyField())
  checkKeys(field, owner)
  checkCombinations(field)
  checkReserved(field, name, owner)
  const mappingRules = readHcAcl(field.get('hc_acl'), owner)
  const allowToTerminate = field.get('allow_to_terminate').flag() ?? false
  return {
    ...readLaunchable(field, name, owner),
    ...readActionScripts(field, name, {
      owner,
      allowToTerminate,
      params: field.get('params').mapping(),
      hcAcl: field.get('hc_acl').given ? mappingRules : undefined,
      wizard: field.get('wizard_template').given,
    }),
    configTemplate: readTemplate(field.get('config_template')) ?? readJinjaTemplate(field.get('config_jinja')),
    wizardTemplate: readTemplate(field.get('wizard_template')),
    mappingRules,
    allowToTerminate,
    hostAction: field.get('host_action').filled().flag() ?? false,
    allowForActionHostGroup: field.get('allow_for_action_host_group').filled().flag() ?? false,
    allowInMaintenanceMode: field.get('allow_in_maintenance_mode').flag() ?? false,
  }
}

export function readActions(field: Field, owner: Owner): Action[] {
  if (field.blank) return []
  return field.entries().flatMap((entry) => (entry.filled().mapping() ? readAction(entry, owner) : []))
}
