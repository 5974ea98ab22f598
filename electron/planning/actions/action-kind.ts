import { eq } from 'drizzle-orm'
import type { ActionRequest } from '../../../shared/launch.ts'
import type { Step } from '../../../shared/plan.ts'
import type { RunStatus } from '../../../shared/status.ts'
import type { Script, StateChange } from '../../bundles/adcm/model.ts'
import { objects } from '../../store/schema/topology.ts'
import { holdForRun, releaseRun } from '../../topology/concerns/raise.ts'
import { writeMaintenance } from '../../topology/maintenance-change.ts'
import { changeState, getObject, readObjects } from '../../topology/objects.ts'
import type { RunKind } from '../run-kind.ts'
import { machinesOf } from './machines.ts'
import { settleDelta } from './mapping-change.ts'
import { refuseIfObstructed } from './obstacles.ts'
import { findOffer } from './offers.ts'
import { planAction } from './plan-action.ts'
import { prepareScript } from './prepare-script.ts'
import { maintenanceGoal, settleMaintenance } from './reserved.ts'
import { partingOf, takeBackFailure, unmasked } from './resume.ts'
import type { ActionState } from './state.ts'

function scriptOf({ steps }: ActionState, step: Step): Script {
  return steps.find(({ id }) => id === step.id)!.script
}

/** Each part comes from the failed script if it says anything, and otherwise from the action. */
function changeOnFailure(ofAction: StateChange, ofScript: StateChange = ofAction): StateChange {
  return {
    state: ofScript.state ?? ofAction.state,
    set: ofScript.set.length > 0 ? ofScript.set : ofAction.set,
    unset: ofScript.unset.length > 0 ? ofScript.unset : ofAction.unset,
  }
}

/** A run that was cancelled or cut off changes no state. */
function stateChangeAfter(
  state: ActionState,
  status: RunStatus,
  failedStep: Step | undefined,
): StateChange | undefined {
  if (status === 'success') return state.action.onSuccess
  return status === 'failed'
    ? changeOnFailure(state.action.onFail, failedStep && scriptOf(state, failedStep).onFail)
    : undefined
}

/** An action of an ADCM bundle. */
export const actionKind: RunKind<ActionRequest, ActionState> = {
  plan: planAction,

  started({ store, id, plan, state }) {
    const { action, ownerId, targetHostId, groupId, blocking } = state
    takeBackFailure(store, state)
    const objectId = targetHostId ?? ownerId
    // Another launch may have taken a lock since this one was planned.
    const offer = findOffer(store, { objectId, ownerId, groupId, action: action.name })
    refuseIfObstructed(store, plan.resumes ? unmasked(offer) : offer)
    if (maintenanceGoal(action, offer.target)) writeMaintenance(store, [objectId], 'changing')
    holdForRun(store, objectId, { runId: id, action: action.name, groupId, title: action.displayName, blocking })
  },

  machines: ({ store, state }) => machinesOf(store, state),
  locksWithinCluster: true,

  prepare: (run, step, job) => prepareScript(run, scriptOf(run.state, step), job),

  ended(run, status, failedStep) {
    const { store, id, state } = run
    releaseRun(store, id)
    const change = stateChangeAfter(state, status, failedStep)
    // An action may delete its own owner.
    const [owner] = readObjects(store, eq(objects.id, state.ownerId))
    if (owner && change) changeState(store, owner.id, change)
    if (owner && status !== 'success')
      run.saveState({ ...state, parting: partingOf(owner, getObject(store, owner.id)) })
    return [...settleDelta(run, status), ...settleMaintenance(store, state)]
  },
}
