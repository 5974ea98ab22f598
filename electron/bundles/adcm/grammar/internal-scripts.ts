import type { InternalScriptName } from '../model.ts'
import type { Field } from './field.ts'
import { readMappingRule } from './mapping-rules.ts'

interface InternalScriptGrammar {
  /** `cluster-side` means actions of clusters, services and components. */
  allowedIn: 'anywhere' | 'upgrades' | 'cluster-side' | 'rendered'
  /** Reports what is wrong with `params`, which may be absent. Runs at load, and at launch on rendered scripts. */
  checkParams: (params: Field) => void
}

function noParams(params: Field): void {
  if (params.given) params.report('This script takes no params.', 'Remove them.')
}

function anyParams(params: Field): void {
  params.mapping()
}

function checkHcApply(params: Field): void {
  if (params.has([], ['rules'])) for (const rule of params.get('rules').items()) readMappingRule(rule)
}

export const INTERNAL_SCRIPTS: Record<InternalScriptName, InternalScriptGrammar> = {
  bundle_switch: { allowedIn: 'upgrades', checkParams: noParams },
  bundle_revert: { allowedIn: 'anywhere', checkParams: noParams },
  before_upgrade_clean: { allowedIn: 'anywhere', checkParams: noParams },
  hc_apply: { allowedIn: 'cluster-side', checkParams: checkHcApply },
  config_apply: { allowedIn: 'rendered', checkParams: anyParams },
  service_manage: { allowedIn: 'cluster-side', checkParams: anyParams },
  host_manage: { allowedIn: 'cluster-side', checkParams: anyParams },
  host_group_manage: { allowedIn: 'cluster-side', checkParams: anyParams },
  reboot: { allowedIn: 'anywhere', checkParams: anyParams },
}
