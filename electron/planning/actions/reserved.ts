import { eq } from 'drizzle-orm'
import type { ReservedPurpose } from '../../../shared/contract/actions.ts'
import type { Problem } from '../../../shared/problem.ts'
import { DELETE_SERVICE_ACTION } from '../../bundles/adcm/grammar/actions.ts'
import type { Action } from '../../bundles/adcm/model.ts'
import { objects } from '../../store/schema/topology.ts'
import type { Store } from '../../store/store.ts'
import { findService, readTopology, type ClusterTopology } from '../../topology/cluster-topology.ts'
import {
  endMaintenanceChange,
  maintenanceAction,
  maintenanceActionName,
  maintenanceProblems,
} from '../../topology/maintenance-change.ts'
import { readObjects, type TopologyObject } from '../../topology/objects.ts'
import { dependenceProblems, mayBeInstalled } from '../../topology/services.ts'
import type { Offer } from './offers.ts'
import type { ActionState } from './state.ts'

// The actions that the console runs in place of a plain change.

/** The mode that a reserved maintenance action leads its target to. */
export function maintenanceGoal({ name }: Action, target: Pick<TopologyObject, 'type'>): 'on' | 'off' | undefined {
  if (target.type === 'cluster' || target.type === 'provider') return undefined
  return (['on', 'off'] as const).find((mode) => maintenanceActionName(target, mode) === name)
}

function deletionAction(topology: ClusterTopology, target: TopologyObject): Action | undefined {
  if (target.type !== 'service' || !mayBeInstalled(findService(topology, target.name)!)) return undefined
  return target.prototype!.actions.find(({ name }) => name === DELETE_SERVICE_ACTION)
}

/** Undefined when the plain change is the way. */
export function reservedOffer(store: Store, target: TopologyObject, purpose: ReservedPurpose): Offer | undefined {
  if (target.clusterId === null) return undefined
  const topology = readTopology(store, target.clusterId)
  const action =
    purpose === 'delete'
      ? deletionAction(topology, target)
      : maintenanceAction(topology, target, purpose === 'maintenance-on' ? 'on' : 'off')
  return action && { action, target, owner: target.type === 'host' ? topology.cluster : target }
}

/** The rules of the plain change hold for the action too. */
export function reservedProblems(store: Store, topology: ClusterTopology, { action, target }: Offer): Problem[] {
  if (action.name === DELETE_SERVICE_ACTION && target.type === 'service')
    return dependenceProblems(store, topology, [findService(topology, target.name)!])
  const goal = maintenanceGoal(action, target)
  if (!goal) return []
  const done =
    target.maintenance === goal ? [{ message: `Maintenance mode is already ${goal} for ${target.name}.` }] : []
  return [...maintenanceProblems(topology, target), ...done]
}

/** Returns a flag that the playbook left `changing` to its old value, with a note for the operator. */
export function settleMaintenance(store: Store, { action, ownerId, targetHostId }: ActionState): string[] {
  const [target] = readObjects(store, eq(objects.id, targetHostId ?? ownerId))
  const goal = target && maintenanceGoal(action, target)
  const old = goal === 'on' ? 'off' : 'on'
  if (!goal || !endMaintenanceChange(store, target.id, old)) return []
  return [`No playbook called adcm_change_maintenance_mode, so the mode of ${target.name} stays ${old}.`]
}
