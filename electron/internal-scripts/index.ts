import type { InternalScriptName } from '../bundles/adcm/model.ts'
import { configApply } from './config-apply.ts'
import { hcApply } from './hc-apply.ts'
import type { InternalScript } from './script.ts'

export const internalScripts: Partial<Record<InternalScriptName, InternalScript>> = {
  config_apply: configApply,
  hc_apply: hcApply,
}
