import type { InternalScriptName } from '../model.ts'
import { readConfigApply } from './config-apply.ts'
import type { Field } from './field.ts'
import { readHostGroupManage } from './host-groups.ts'
import { readHostManage } from './host-manage.ts'
import { readHcApply } from './mapping-rules.ts'
import { readReboot } from './reboot.ts'
import { readServiceManage } from './service-manage.ts'

interface InternalScriptGrammar {
  /** `cluster-side` means actions of clusters, services and components. */
  allowedIn: 'anywhere' | 'upgrades' | 'cluster-side' | 'rendered'
  /** Reports what is wrong with `params`, which may be absent. Runs at load, and at launch on rendered scripts. */
  checkParams: (params: Field) => void
}

function noParams(params: Field): void {
  if (params.given) params.report('This script takes no params.', 'Remove them.')
}

export const INTERNAL_SCRIPTS: Record<InternalScriptName, InternalScriptGrammar> = {
  bundle_switch: { allowedIn: 'upgrades', checkParams: noParams },
  bundle_revert: { allowedIn: 'anywhere', checkParams: noParams },
  before_upgrade_clean: { allowedIn: 'anywhere', checkParams: noParams },
  hc_apply: { allowedIn: 'cluster-side', checkParams: readHcApply },
  config_apply: { allowedIn: 'rendered', checkParams: readConfigApply },
  service_manage: { allowedIn: 'cluster-side', checkParams: readServiceManage },
  host_manage: { allowedIn: 'cluster-side', checkParams: readHostManage },
  host_group_manage: { allowedIn: 'cluster-side', checkParams: readHostGroupManage },
  reboot: { allowedIn: 'anywhere', checkParams: readReboot },
}
