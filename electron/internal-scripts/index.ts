import type { InternalScriptName } from '../bundles/adcm/model.ts'
import type { InternalScript } from './script.ts'

export const internalScripts: Partial<Record<InternalScriptName, InternalScript>> = {}
