import { Refusal } from '../../shared/problem.ts'
import type { Value } from '../../shared/value.ts'
import { rolledBack } from '../store/rolled-back.ts'
import { despiteOwnHold } from '../topology/concerns/own-hold.ts'
import { addHostToCluster } from './add-host-to-cluster.ts'
import { addHost } from './add-host.ts'
import { changeFlag } from './change-flag.ts'
import { changeMaintenanceMode } from './change-maintenance-mode.ts'
import { check } from './check.ts'
import { config, configLookup } from './config.ts'
import { customLog } from './custom-log.ts'
import { deleteHost } from './delete-host.ts'
import { deleteService } from './delete-service.ts'
import { hc } from './hc.ts'
import { manageRevision } from './manage-revision.ts'
import { multiStateSet } from './multi-state-set.ts'
import { multiStateUnset } from './multi-state-unset.ts'
import type { Plugin, PluginCall, PluginResult } from './plugin.ts'
import { removeHostFromCluster } from './remove-host-from-cluster.ts'
import { setState, stateLookup } from './state.ts'

const plugins = new Map<string, Plugin>([
  ['adcm_add_host', addHost],
  ['adcm_add_host_to_cluster', addHostToCluster],
  ['adcm_change_flag', changeFlag],
  ['adcm_change_maintenance_mode', changeMaintenanceMode],
  ['adcm_check', check],
  ['adcm_config', config],
  ['adcm_custom_log', customLog],
  ['adcm_delete_host', deleteHost],
  ['adcm_delete_service', deleteService],
  ['adcm_hc', hc],
  ['adcm_manage_revision', manageRevision],
  ['adcm_multi_state_set', multiStateSet],
  ['adcm_multi_state_unset', multiStateUnset],
  ['adcm_remove_host_from_cluster', removeHostFromCluster],
  ['adcm_state', setState],
  ['adcm_config lookup', configLookup],
  ['adcm_state lookup', stateLookup],
])

export interface PluginRequest {
  plugin: string
  args: Value
  /** Ansible's check mode. */
  check: boolean
}

/**
 * The one place where a call meets the store. It is all or nothing. In check mode it is undone, unless the whole run is
 * a check: then it stays in the throwaway copy for the later steps, and only the job's own reports are really kept.
 */
export function callPlugin(call: PluginCall, request: PluginRequest): PluginResult {
  const { store, realStore, runId } = call
  const apply = plugins.get(request.plugin)
  if (!apply) throw new Refusal('not-found', `There is no plugin named ${request.plugin}.`)
  if (realStore && (apply === check || apply === customLog)) return apply({ ...call, store: realStore }, request.args)
  const work = (): PluginResult => despiteOwnHold(store, runId, () => apply(call, request.args))
  return request.check && !realStore ? rolledBack(store, work) : work()
}
