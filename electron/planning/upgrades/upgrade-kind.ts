import type { FormDescription } from '../../../shared/parameters.ts'
import type { UpgradeRequest } from '../../../shared/upgrades.ts'
import { rolledBack } from '../../store/rolled-back.ts'
import type { Store } from '../../store/store.ts'
import { holdForRun } from '../../topology/concerns/raise.ts'
import { takeRestorePoint } from '../../topology/upgrades/restore-point.ts'
import { actionKind } from '../actions/action-kind.ts'
import { consoleUuid } from '../actions/extra-vars.ts'
import { launchFormOf, planOffer } from '../actions/plan-action.ts'
import type { ActionState } from '../actions/state.ts'
import type { RunKind } from '../run-kind.ts'
import { findUpgrade, refuseIfBlocked, type UpgradeOffer } from './offers.ts'
import { planResumedUpgrade, startResumedUpgrade } from './resume.ts'

/** Lets templates and rehearsed scripts see the restore point that the launch will take. */
function asIfStarted<T>(store: Store, { owner }: UpgradeOffer, work: () => T): T {
  // Its first use stores it, which must not be undone with the rest.
  consoleUuid(store)
  return rolledBack(store, () => {
    takeRestorePoint(store, owner)
    return work()
  })
}

export function upgradeFormOf(store: Store, offer: UpgradeOffer): FormDescription {
  return asIfStarted(store, offer, () => launchFormOf(store, offer))
}

function startUpgrade(store: Store, { ownerId, upgradeTo, upgradeIndex }: ActionState): void {
  const offer = findUpgrade(store, { objectId: ownerId, bundleId: upgradeTo!, index: upgradeIndex! })
  refuseIfBlocked(store, offer)
  takeRestorePoint(store, offer.owner)
}

/** An action of the new bundle, run on an object that still has the old one. */
export const upgradeKind: RunKind<UpgradeRequest, ActionState> = {
  ...actionKind,

  plan(store, { form, verbose, ...address }, earlier) {
    if (earlier) return planResumedUpgrade(store, { form, verbose }, earlier)
    const offer = findUpgrade(store, address)
    refuseIfBlocked(store, offer)
    const planned = asIfStarted(store, offer, () => planOffer(store, offer, { form, verbose, blocking: true }))
    return { ...planned, state: { ...planned.state, upgradeIndex: address.index } }
  },

  started({ store, id: runId, plan, state }) {
    const { ownerId, action } = state
    if (plan.resumes) startResumedUpgrade(store, state)
    else startUpgrade(store, state)
    holdForRun(store, ownerId, { runId, action: action.name, title: action.displayName, blocking: true })
  },
}
