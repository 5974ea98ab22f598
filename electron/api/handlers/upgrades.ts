import type { upgradeMethods } from '../../../shared/contract/upgrades.ts'
import { disclaimerOf } from '../../planning/actions/offers.ts'
import { findUpgrade, upgradeObstacles, upgradeOffers } from '../../planning/upgrades/offers.ts'
import { upgradeFormOf } from '../../planning/upgrades/upgrade-kind.ts'
import { rolledBack } from '../../store/rolled-back.ts'
import { refuseIfRunning } from '../../topology/concerns/locks.ts'
import { concernsOf } from '../../topology/concerns/read.ts'
import { getHead } from '../../topology/upgrades/family.ts'
import { describeRestorePoint, dropRestorePoint } from '../../topology/upgrades/restore-point.ts'
import { switchBundle } from '../../topology/upgrades/switch.ts'
import type { Handlers } from '../handler.ts'

export const upgradeHandlers: Handlers<typeof upgradeMethods> = {
  'upgrades.list': ({ objectId }, { store }) => ({
    upgrades: upgradeOffers(store, getHead(store, objectId)).map((offer) => {
      const { name, displayName, description, action } = offer.upgrade
      const { bundleId, version, edition } = offer.next
      return {
        bundleId,
        index: offer.index,
        name,
        displayName,
        description,
        version,
        edition,
        scripted: action !== undefined,
        disclaimer: disclaimerOf(offer.action),
        obstacles: upgradeObstacles(store, offer),
      }
    }),
    restorePoint: describeRestorePoint(store, objectId) ?? null,
  }),
  'upgrades.form': (address, { store }) => upgradeFormOf(store, findUpgrade(store, address)),
  'upgrades.preview'(address, { store }) {
    const { owner, upgradeTo } = findUpgrade(store, address)
    return rolledBack(store, () => ({
      effects: switchBundle(store, owner, upgradeTo),
      issues: concernsOf(store, getHead(store, owner.id))
        .filter(({ kind }) => kind === 'issue')
        .map((issue) => `${issue.owner.name}: ${issue.reason}`),
    }))
  },
  'upgrades.forget'({ objectId }, { store }) {
    refuseIfRunning(store, getHead(store, objectId))
    dropRestorePoint(store, objectId)
    return {}
  },
}
