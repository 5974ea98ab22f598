import { blocksActions, type Concern } from '../../../shared/concerns.ts'
import type { ActionSummary } from '../../../shared/contract/actions.ts'
import { refuseIfAny, type Problem } from '../../../shared/problem.ts'
import type { Action, ScriptEntry } from '../../bundles/adcm/model.ts'
import { internalScripts } from '../../internal-scripts/index.ts'
import type { Store } from '../../store/store.ts'
import { runningConcernName } from '../../topology/concerns/raise.ts'
import { concernsOf } from '../../topology/concerns/read.ts'
import type { TopologyObject } from '../../topology/objects.ts'
import { maintenanceObstacles } from './maintenance-obstacles.ts'
import { isReboot } from '../reboot/reboot-script.ts'
import { isAvailable } from './masking.ts'
import { isReserved, type Offer } from './offers.ts'
import { leavesOf } from './script-steps.ts'

type Obstacle = ActionSummary['obstacles'][number]

export function missingScripts(scripts: readonly ScriptEntry[]): string[] {
  return leavesOf(scripts)
    .filter((script) => script.type === 'internal' && !internalScripts[script.script] && !isReboot(script))
    .map(({ script }) => `the internal script ${script}`)
}

function missingFeatures({ wizardTemplate, configTemplate, scriptsTemplate, scripts }: Action): string[] {
  return [
    ...(wizardTemplate ? ['a wizard'] : []),
    ...([configTemplate, scriptsTemplate].some((template) => template?.engine === 'python')
      ? ['a Python-engine template']
      : []),
    ...missingScripts(scripts),
  ]
}

export function unsupported(feature: string): string {
  return `It needs ${feature}, which Windlass does not support.`
}

/** `concerns` are those that reach the offer's target. */
function obstaclesTo({ action, target, group }: Offer, concerns: readonly Concern[]): Obstacle[] {
  const blocks = (concern: Concern): boolean =>
    blocksActions(concern) && !(concern.kind === 'issue' && isReserved(action))
  const isSameAction = ({ name, owner }: Concern): boolean =>
    name === runningConcernName(action.name, group?.id) && owner.id === target.id
  return [
    ...missingFeatures(action).map((feature) => ({ reason: unsupported(feature) })),
    ...(target.enabled ? [] : [{ reason: `${target.name} is disabled.` }]),
    ...(group?.hostIds.length === 0 ? [{ reason: `The group ${group.name} has no hosts.` }] : []),
    ...concerns
      .filter((concern) => blocks(concern) || isSameAction(concern))
      .map((concern) => ({ reason: `${concern.owner.name}: ${concern.reason}`, concern })),
  ]
}

/** For the offers of one target, whose surroundings are read once. */
export function obstacleFinder(store: Store, target: TopologyObject): (offer: Offer) => Obstacle[] {
  const concerns = concernsOf(store, target)
  const fromMaintenance = maintenanceObstacles(store, target)
  return (offer) => [...obstaclesTo(offer, concerns), ...fromMaintenance(offer)]
}

function stateProblems({ action, owner }: Offer): Problem[] {
  if (isAvailable(action.masking, owner)) return []
  const marks = owner.multiState.length > 0 ? ` with ${owner.multiState.join(', ')}` : ''
  return [{ message: `It is not available while ${owner.name} is in the state ${owner.state}${marks}.` }]
}

export function refuseIfObstructed(store: Store, offer: Offer): void {
  const obstacles = obstacleFinder(store, offer.target)(offer)
  refuseIfAny(
    [...stateProblems(offer), ...obstacles.map(({ reason }) => ({ message: reason }))],
    `${offer.action.displayName} cannot be launched on ${offer.target.name}.`,
  )
}
