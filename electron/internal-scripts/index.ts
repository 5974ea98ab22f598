import type { InternalScriptName } from '../bundles/adcm/model.ts'
import { configApply } from './config-apply.ts'
import { hcApply } from './hc-apply.ts'
import { hostGroupManage } from './host-group-manage.ts'
import { hostManage } from './host-manage.ts'
import type { InternalScript, ScriptCall, ScriptOutcome } from './script.ts'
import { serviceManage } from './service-manage.ts'
import { beforeUpgradeClean, bundleRevert, bundleSwitch } from './upgrade-scripts.ts'

export const internalScripts: Partial<Record<InternalScriptName, InternalScript>> = {
  before_upgrade_clean: beforeUpgradeClean,
  bundle_revert: bundleRevert,
  bundle_switch: bundleSwitch,
  config_apply: configApply,
  hc_apply: hcApply,
  host_group_manage: hostGroupManage,
  host_manage: hostManage,
  service_manage: serviceManage,
}

/** All or nothing. A run and its preview both come through here. */
export function runInternalScript(name: InternalScriptName, call: ScriptCall): ScriptOutcome {
  return call.store.transaction(() => internalScripts[name]!(call))
}
