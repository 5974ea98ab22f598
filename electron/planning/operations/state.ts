import type { GivenVaultPasswords } from '../../../shared/vault.ts'
import type { Snapshot } from '../../topology/tdp-variables/files.ts'
import type { Site } from './site.ts'
import type { Stage } from './stages.ts'

/** What a run of TDP operations keeps beside its plan. */
export interface OperationsState {
  clusterId: number
  site: Site
  /** By step id. `collection` is the place of the one whose playbook runs. */
  steps: Record<string, { stage: Stage; collection: number | null }>
  /** The operator chose the order, so a resume keeps to it. */
  asWritten: boolean
  vaultPasswords: GivenVaultPasswords
  /** Taken when the run is created. */
  snapshot?: Snapshot
}
