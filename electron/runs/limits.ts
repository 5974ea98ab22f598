import { availableParallelism } from 'node:os'
import type { RunLimits } from '../../shared/run.ts'
import { readSetting, writeSetting } from '../store/settings.ts'
import type { Store } from '../store/store.ts'

const SETTING = 'runs.limits'
// Jobs spend most of their time waiting for hosts, so there may be more of them than processors.
const DEFAULTS: RunLimits = { jobs: Math.max(8, 2 * availableParallelism()), forks: 100 }

export function readLimits(store: Store): RunLimits {
  return readSetting<RunLimits>(store, SETTING) ?? DEFAULTS
}

export function writeLimits(store: Store, limits: RunLimits): void {
  writeSetting(store, SETTING, limits)
}
