import type { actionMethods } from '../../../shared/contract/actions.ts'
import { lookUp } from '../../../shared/value.ts'
import { launchViolations } from '../../planning/actions/mapping-change.ts'
import { isAvailable } from '../../planning/actions/masking.ts'
import { obstaclesTo } from '../../planning/actions/obstacles.ts'
import { findOffer, isReserved, offersOf } from '../../planning/actions/offers.ts'
import { launchFormOf } from '../../planning/actions/plan-action.ts'
import { readScope } from '../../planning/actions/scope.ts'
import { concernsOf } from '../../topology/concerns/read.ts'
import { getObject, refOf } from '../../topology/objects.ts'
import type { Handlers } from '../handler.ts'

export const actionHandlers: Handlers<typeof actionMethods> = {
  'actions.list'({ objectId, groupId }, { store }) {
    const target = getObject(store, objectId)
    const offers = offersOf(store, target, groupId).filter(
      ({ action, owner }) => !isReserved(action) && isAvailable(action.masking, owner),
    )
    const concerns = offers.length > 0 ? concernsOf(store, target) : []
    return offers.map((offer) => {
      const disclaimer = lookUp(offer.action.uiOptions, 'disclaimer')
      return {
        ...offer.action,
        owner: refOf(offer.owner),
        bundleId: offer.owner.prototype!.bundleId,
        disclaimer: typeof disclaimer === 'string' ? disclaimer : null,
        obstacles: obstaclesTo(offer, concerns),
      }
    })
  },
  'actions.form': (address, { store }) => launchFormOf(store, findOffer(store, address)),
  'actions.checkMapping'({ mapping, ...address }, { store }) {
    const { action, owner } = findOffer(store, address)
    return launchViolations(store, readScope(store, owner.id), action, mapping)
  },
}
