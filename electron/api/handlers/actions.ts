import type { actionMethods, ActionSummary } from '../../../shared/contract/actions.ts'
import { launchViolations } from '../../planning/actions/mapping-change.ts'
import { isAvailable } from '../../planning/actions/masking.ts'
import { obstacleFinder } from '../../planning/actions/obstacles.ts'
import { disclaimerOf, findOffer, isReserved, offersOf, type Offer } from '../../planning/actions/offers.ts'
import { launchFormOf } from '../../planning/actions/plan-action.ts'
import { reservedOffer } from '../../planning/actions/reserved.ts'
import { readScope } from '../../planning/actions/scope.ts'
import type { Store } from '../../store/store.ts'
import { getObject, refOf, type TopologyObject } from '../../topology/objects.ts'
import type { Handlers } from '../handler.ts'

function summarise(store: Store, target: TopologyObject, offers: readonly Offer[]): ActionSummary[] {
  if (offers.length === 0) return []
  const obstaclesTo = obstacleFinder(store, target)
  return offers.map((offer) => ({
    ...offer.action,
    owner: refOf(offer.owner),
    bundleId: offer.owner.prototype!.bundleId,
    disclaimer: disclaimerOf(offer.action),
    obstacles: obstaclesTo(offer),
  }))
}

export const actionHandlers: Handlers<typeof actionMethods> = {
  'actions.list'({ objectId, groupId }, { store }) {
    const target = getObject(store, objectId)
    const offers = offersOf(store, target, groupId).filter(
      ({ action, owner }) => !isReserved(action) && isAvailable(action.masking, owner),
    )
    return summarise(store, target, offers)
  },
  'actions.reserved'({ objectId, purpose }, { store }) {
    const offer = reservedOffer(store, getObject(store, objectId), purpose)
    return offer ? summarise(store, offer.target, [offer])[0]! : null
  },
  'actions.form': (address, { store }) => launchFormOf(store, findOffer(store, address)),
  'actions.checkMapping'({ mapping, ...address }, { store }) {
    const { action, owner } = findOffer(store, address)
    return launchViolations(store, readScope(store, owner.id), action, mapping)
  },
}
