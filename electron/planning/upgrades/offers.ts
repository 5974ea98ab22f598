import { and, eq, ne } from 'drizzle-orm'
import { describeProblem, Refusal, refuseIfAny, type Problem } from '../../../shared/problem.ts'
import type { UpgradeAddress } from '../../../shared/upgrades.ts'
import type { Action, StateChange, Upgrade } from '../../bundles/adcm/model.ts'
import { compareVersions, inRange } from '../../bundles/adcm/versions.ts'
import { prototypes } from '../../store/schema/bundles.ts'
import type { Store } from '../../store/store.ts'
import { refuseIfRunning } from '../../topology/concerns/locks.ts'
import { bindProblemsAfter } from '../../topology/imports/binds.ts'
import { requireLicences } from '../../topology/licences.ts'
import { readPrototypes, type StoredPrototype } from '../../topology/objects.ts'
import { familyOf, getHead, movesTo, type Member } from '../../topology/upgrades/family.ts'
import { isAvailable } from '../actions/masking.ts'
import { obstacleFinder } from '../actions/obstacles.ts'
import type { Offer } from '../actions/offers.ts'

export interface UpgradeOffer extends Offer {
  owner: Member
  upgradeTo: number
  upgrade: Upgrade
  index: number
  /** The cluster or provider of the new bundle. */
  next: StoredPrototype
}

const NO_CHANGE: StateChange = { set: [], unset: [] }

/** An upgrade without scripts runs as an action of one step, so that it is previewed, locked and logged like any other. */
function bareSwitch({ name, displayName, description, availableStates, stateOnSuccess }: Upgrade): Action {
  const step = {
    name: 'switch',
    displayName: 'Switch the bundle',
    params: {},
    onFail: NO_CHANGE,
    allowToTerminate: false,
  }
  return {
    name,
    displayName: `Upgrade: ${displayName}`,
    description,
    uiOptions: {},
    venv: 'default',
    masking: {
      state: { available: availableStates, unavailable: [] },
      multiState: { available: 'any', unavailable: [] },
    },
    onSuccess: { ...NO_CHANGE, state: stateOnSuccess },
    onFail: NO_CHANGE,
    config: [],
    scripts: [{ ...step, type: 'internal', script: 'bundle_switch' }],
    mappingRules: [],
    allowToTerminate: false,
    hostAction: false,
    allowForActionHostGroup: false,
    allowInMaintenanceMode: true,
  }
}

/** What other bundles of the same name offer this version and edition, whatever the state. Newest first. */
export function upgradeOffers(store: Store, owner: Member): UpgradeOffer[] {
  const { id, type, key, version, edition } = owner.prototype
  const fits = ({ versions, fromEditions }: Upgrade): boolean =>
    inRange(version, versions) && (fromEditions === 'any' || fromEditions.includes(edition))
  return readPrototypes(store, and(eq(prototypes.type, type), eq(prototypes.key, key), ne(prototypes.id, id)))
    .sort((left, right) => compareVersions(right.version, left.version))
    .flatMap((next) =>
      next.upgrades.flatMap((upgrade, index) => {
        const action = upgrade.action ?? bareSwitch(upgrade)
        return fits(upgrade) ? { action, owner, target: owner, upgradeTo: next.bundleId, upgrade, index, next } : []
      }),
    )
}

export function findUpgrade(store: Store, { objectId, bundleId, index }: UpgradeAddress): UpgradeOffer {
  const head = getHead(store, objectId)
  const found = upgradeOffers(store, head).find((offer) => offer.upgradeTo === bundleId && offer.index === index)
  if (found) return found
  const { version, edition } = head.prototype
  throw new Refusal(
    'not-found',
    `That upgrade is not offered to ${head.name}, which has version ${version} (${edition}).`,
  )
}

function problemsOf(check: () => void): Problem[] {
  try {
    check()
    return []
  } catch (error) {
    if (error instanceof Refusal) return error.problems
    throw error
  }
}

function stateObstacles({ action, owner }: UpgradeOffer): string[] {
  if (isAvailable(action.masking, owner)) return []
  const { available } = action.masking.state
  const needed = available === 'any' || available.length === 0 || available.includes(owner.state) ? [] : available
  const state = [owner.state, ...owner.multiState].join(', ')
  const hint = needed.length > 0 ? ` It needs ${needed.join(' or ')}.` : ''
  return [`It is not available while ${owner.name} is in the state ${state}.${hint}`]
}

/** Issues and maintenance mode block only an upgrade that has scripts, as they block any playbook. */
export function upgradeObstacles(store: Store, offer: UpgradeOffer): string[] {
  const { owner, upgrade, upgradeTo } = offer
  const family = familyOf(store, owner)
  const next = [...new Set(movesTo(store, family, upgradeTo).flatMap((move) => move.next ?? []))]
  const ofScripts = upgrade.action ? obstacleFinder(store, owner)(offer).filter(({ concern }) => !concern?.runId) : []
  const problems = [
    ...problemsOf(() => refuseIfRunning(store, family)),
    ...problemsOf(() => requireLicences(store, next)),
    ...(owner.type === 'cluster' ? bindProblemsAfter(store, owner.id, next) : []),
  ]
  return [...stateObstacles(offer), ...problems.map(describeProblem), ...ofScripts.map(({ reason }) => reason)]
}

export function refuseIfBlocked(store: Store, offer: UpgradeOffer): void {
  refuseIfAny(
    upgradeObstacles(store, offer).map((message) => ({ message })),
    `${offer.owner.name} cannot be upgraded to ${offer.next.version} now.`,
  )
}
