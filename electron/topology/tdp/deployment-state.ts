import type { Mapping } from '../../../shared/value.ts'
import type { Store } from '../../store/store.ts'
import type { TdpCluster } from './clusters.ts'

export interface StaleRow {
  service: string
  component: string | null
  host: string | null
  toConfig: boolean
  toRestart: boolean
}

/** What a run needs to know of the cluster as it was at the launch. Plain JSON. */
export type RunSnapshot = Record<string, number>

export interface Success {
  operation: string
  /** None for a noop. */
  hosts: readonly string[]
  snapshot: RunSnapshot
  force: boolean
}

/** Inside the transaction that creates the cluster or changes its collections. `folder` is the site's `tdp_vars`. */
export function initialiseVariables(
  _store: Store,
  _cluster: TdpCluster,
  _options: { folder?: string; author: string | null },
): void {}

export function staleRows(_store: Store, _cluster: TdpCluster): StaleRow[] {
  return []
}

/** Inside the transaction that creates a run. */
export function takeSnapshot(_store: Store, _clusterId: number): RunSnapshot {
  return {}
}

/** The `tdp_auto_*` variables of the group `all`, and the texts in them that logs must mask. */
export function snapshotVariables(
  _store: Store,
  _clusterId: number,
  _snapshot: RunSnapshot,
): { variables: Mapping; secrets: string[] } {
  return { variables: {}, secrets: [] }
}

/** Inside the transaction that records the step's end. */
export function recordSuccess(_store: Store, _clusterId: number, _success: Success): void {}
