import type { Mapping } from '../../../../shared/value.ts'
import type { InternalScriptName, MappingRule, Script, ScriptEntry, ScriptGroup } from '../model.ts'
import { CONTRACTS } from './contracts.ts'
import type { Field } from './field.ts'
import { readPath } from './files.ts'
import { INTERNAL_SCRIPTS } from './internal-scripts.ts'
import { readMappingRule } from './mapping-rules.ts'
import { isClusterSide, type Owner } from './owner.ts'
import { readText } from './script-values.ts'
import { readStateChange } from './states.ts'

export interface ScriptContext {
  owner: Pick<Owner, 'type' | 'contractVersion'>
  upgrade?: boolean
  rendered?: boolean
  /** The action has a wizard, whose steps may change the mapping. */
  wizard?: boolean
  allowToTerminate: boolean
  /** What a playbook without params of its own takes. */
  params?: Mapping
  /** Absent when the action declares none. */
  hcAcl?: MappingRule[]
}

const INTERNAL_NAMES = Object.keys(INTERNAL_SCRIPTS) as InternalScriptName[]

function checkPlace(field: Field, name: InternalScriptName, { owner, upgrade, rendered }: ScriptContext): void {
  const { allowedIn } = INTERNAL_SCRIPTS[name]
  if (allowedIn === 'upgrades' && !upgrade) {
    field.report(`${name} runs only in an upgrade.`, 'Move it to the scripts of an "upgrade" entry.')
  } else if (allowedIn === 'rendered' && !rendered) {
    field.report(`${name} runs only from a template.`, 'Move the scripts to a "scripts_template".')
  } else if (allowedIn === 'cluster-side' && (upgrade || !isClusterSide(owner))) {
    field.report(`${name} runs only in an action of a cluster, service or component.`, 'Move it to such an action.')
  }
}

/** Reads the keys that a `scripts` entry shares with a `type: job` action. */
export function readScript(field: Field, name: string, context: ScriptContext): Script | undefined {
  const type = field
    .get('script_type')
    .oneOf(context.upgrade ? ['ansible', 'internal'] : ['ansible', 'internal', 'python'])
  const params = field.get('params')
  const own = field.get('allow_to_terminate').flag()
  const common = {
    name,
    displayName: readText(field.get('display_name')) || name,
    onFail: readStateChange(field.get('on_fail')),
    allowToTerminate: context.rendered ? own || context.allowToTerminate : (own ?? context.allowToTerminate),
  }
  if (!type) return undefined
  if (type !== 'internal') {
    return {
      ...common,
      type,
      script: readPath(field.get('script')) ?? '',
      params: params.mapping() ?? context.params ?? {},
    }
  }
  const script = field.get('script').oneOf(INTERNAL_NAMES)
  if (!script) return undefined
  checkPlace(field.get('script'), script, context)
  INTERNAL_SCRIPTS[script].checkParams(params)
  return { ...common, type, script, params: (params.value ?? {}) as Mapping }
}

function isInternal(field: Field, name: InternalScriptName): boolean {
  return field.get('script_type').value === 'internal' && field.get('script').value === name
}

/** The entries of a list with its groups opened. Their shape is judged elsewhere. */
function leavesOf(list: Field): Field[] {
  if (!Array.isArray(list.value)) return []
  return list.items().flatMap((item) => (item.get('group').written ? leavesOf(item.get('group').get('scripts')) : item))
}

/** `hc_apply` commits what `hc_acl`, or the `mapping_rules` of an earlier `host_manage`, allowed to change. */
export function checkMappingCommits(scripts: Field[], { owner, rendered, wizard, hcAcl }: ScriptContext): void {
  const describe = (rule: MappingRule): string => `${rule.action} ${rule.service}.${rule.component}`
  const allowed = new Set(hcAcl?.map(describe))
  const needsRules = CONTRACTS[owner.contractVersion].original && !rendered && !wizard && !hcAcl
  for (const script of scripts) {
    if (isInternal(script, 'host_manage')) {
      const rules = script.get('params').get('mapping_rules').items()
      for (const rule of rules.flatMap((item) => readMappingRule(item) ?? [])) allowed.add(describe(rule))
    }
    if (!isInternal(script, 'hc_apply')) continue
    if (needsRules && allowed.size === 0) {
      const remedy = 'Add "hc_acl" to the action, or run it after a host_manage that has "mapping_rules".'
      script.get('script').report('hc_apply has no mapping change to commit.', remedy)
    }
    for (const item of hcAcl ? script.get('params').get('rules').items() : []) {
      const rule = readMappingRule(item)
      if (rule && !allowed.has(describe(rule))) {
        item.report(`The action's hc_acl does not allow "${describe(rule)}".`, 'Add the rule there, or remove it here.')
      }
    }
  }
}

function readGroup(entry: Field, context: ScriptContext): ScriptGroup | undefined {
  const group = entry.get('group')
  if (!CONTRACTS[context.owner.contractVersion].scriptGroups) {
    return group.report(
      'This contract has no script groups.',
      'Set "contract_version" to 2.1, or list the scripts one by one.',
    )
  }
  entry.has(['group'])
  if (!group.has(['type', 'name', 'scripts'], ['display_name'])) return undefined
  const name = group.get('name').text() ?? ''
  const inner = leavesOf(group.get('scripts')).find((script) => isInternal(script, 'bundle_switch'))
  inner?.get('script').report('bundle_switch may not be inside a group.', 'Move it out of the group.')
  return {
    type: 'group',
    name,
    displayName: readText(group.get('display_name')) || name,
    execution: group.get('type').oneOf(['sequential', 'parallel']) ?? 'sequential',
    scripts: readEntries(group.get('scripts'), context),
  }
}

function readEntries(list: Field, context: ScriptContext): ScriptEntry[] {
  if (list.blank) list.report('There are no scripts.', 'List at least one.')
  const optional = ['display_name', 'params', 'on_fail', ...(context.upgrade ? [] : ['allow_to_terminate'])]
  return list.items().flatMap((item) => {
    if (item.get('group').written) return readGroup(item, context) ?? []
    if (!item.has(['name', 'script', 'script_type'], optional)) return []
    return readScript(item, item.get('name').text() ?? '', context) ?? []
  })
}

export function readScripts(list: Field, context: ScriptContext): ScriptEntry[] {
  if (!list.given) return []
  const scripts = leavesOf(list)
  if (!context.upgrade) checkMappingCommits(scripts, context)
  const switches = scripts.filter((script) => isInternal(script, 'bundle_switch'))
  if (context.upgrade && switches.length !== 1) {
    const message = `An upgrade's scripts need exactly one bundle_switch, and these have ${switches.length}.`
    ;(switches[1] ?? list).report(message, 'Keep one script with "script_type: internal" and "script: bundle_switch".')
  }
  return readEntries(list, context)
}
