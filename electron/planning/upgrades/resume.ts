import { Refusal } from '../../../shared/problem.ts'
import type { UpgradeRequest } from '../../../shared/upgrades.ts'
import type { Store } from '../../store/store.ts'
import { refuseIfRunning } from '../../topology/concerns/locks.ts'
import { bundlePrototypes } from '../../topology/objects.ts'
import { familyOf, getHead, type Member } from '../../topology/upgrades/family.ts'
import { readRestorePoint } from '../../topology/upgrades/restore-point.ts'
import { planOffer } from '../actions/plan-action.ts'
import { asIfResumed, takeBackFailure } from '../actions/resume.ts'
import type { ActionState } from '../actions/state.ts'
import type { Earlier, Planned } from '../run-kind.ts'

/** A resume keeps the restore point that the first run took. */
function resumableHead(store: Store, { ownerId }: ActionState): Member {
  const head = getHead(store, ownerId)
  refuseIfRunning(store, familyOf(store, head))
  if (readRestorePoint(store, ownerId)) return head
  throw new Refusal(
    'conflict',
    `The upgrade of ${head.name} cannot be resumed: it was reverted, or its restore point forgotten.`,
  )
}

/** The bundle may have been switched already, and then offers the upgrade no more. */
export function planResumedUpgrade(
  store: Store,
  request: Pick<UpgradeRequest, 'form' | 'verbose'>,
  earlier: Earlier<ActionState>,
): Planned<ActionState> {
  const { upgradeTo, upgradeIndex, action: former } = earlier.state
  return asIfResumed(store, earlier, () => {
    const owner = resumableHead(store, earlier.state)
    const [next] = bundlePrototypes(store, upgradeTo, owner.type)
    if (!next) throw new Refusal('not-found', 'The bundle of the upgrade has been deleted.')
    const action = next.upgrades.find((upgrade) => upgrade.action?.name === former.name)?.action ?? former
    const planned = planOffer(
      store,
      { action, owner, target: owner, upgradeTo },
      { ...request, blocking: true },
      earlier,
    )
    return { ...planned, state: { ...planned.state, upgradeIndex } }
  })
}

export function startResumedUpgrade(store: Store, state: ActionState): void {
  resumableHead(store, state)
  takeBackFailure(store, state)
}
