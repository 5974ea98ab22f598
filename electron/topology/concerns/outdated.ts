import type { SaveResult } from '../../../shared/contract/config.ts'
import type { Store } from '../../store/store.ts'
import { getObject } from '../objects.ts'
import { raiseFlag } from './raise.ts'

export const OUTDATED_CONFIG = { name: 'adcm_outdated_config', reason: 'The configuration is outdated.' }

/** Saves a configuration. An operator's change to an object that is past `created` raises the flag, if its bundle asks. */
export function flaggingOutdated(
  store: Store,
  ownerId: number,
  { byBundle }: { byBundle?: boolean },
  save: () => SaveResult,
): SaveResult {
  return store.transaction(() => {
    const result = save()
    if (byBundle || !result.changed) return result
    const { state, prototype } = getObject(store, ownerId)
    if (prototype?.flagsOutdatedConfig && state !== 'created')
      raiseFlag(store, ownerId, OUTDATED_CONFIG.name, OUTDATED_CONFIG.reason)
    return result
  })
}
