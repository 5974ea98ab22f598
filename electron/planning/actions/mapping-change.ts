import { blocksActions } from '../../../shared/concerns.ts'
import type { Violation } from '../../../shared/contract/mapping.ts'
import type { MappingDelta, Placement } from '../../../shared/model.ts'
import { Refusal, refuseIfAny } from '../../../shared/problem.ts'
import type { RunStatus } from '../../../shared/status.ts'
import { counted, listed } from '../../../shared/words.ts'
import type { Action } from '../../bundles/adcm/model.ts'
import type { Store } from '../../store/store.ts'
import { componentsOf, readTopology, type ClusterTopology } from '../../topology/cluster-topology.ts'
import { clusterConcerns } from '../../topology/concerns/read.ts'
import { sizeOf, splitByRules, uncommitted } from '../../topology/mapping-delta.ts'
import { deltaViolations } from '../../topology/mapping.ts'
import { applyDelta } from '../../topology/placements.ts'
import type { ActiveRun } from '../run-kind.ts'
import type { Scope } from './scope.ts'
import type { ActionState } from './state.ts'

export const NO_DELTA: MappingDelta = { add: [], remove: [] }

/** One violation for each component among the placements. */
function perComponent(
  topology: ClusterTopology,
  placements: readonly Placement[],
  word: (component: string, hosts: string) => string,
): Violation[] {
  const byComponent = Map.groupBy(placements, ({ componentId }) => componentId)
  return componentsOf(topology).flatMap(({ id, prototype }) => {
    const names = byComponent.get(id)?.map(({ hostId }) => topology.hosts.get(hostId)!.name)
    return names ? [{ objectId: id, message: word(prototype.key, listed(names)) }] : []
  })
}

function onBlockedHosts(store: Store, topology: ClusterTopology, added: readonly Placement[]): Placement[] {
  if (added.length === 0) return []
  const concerns = clusterConcerns(store, topology)
  return added.filter(({ hostId }) => concerns.get(hostId)?.some(blocksActions))
}

/** All that stands against launching the action with this change to the mapping. */
export function launchViolations(
  store: Store,
  scope: Scope,
  { displayName, mappingRules }: Action,
  submitted: MappingDelta,
): Violation[] {
  if (scope.side === 'provider') return []
  const { topology } = scope
  const delta = uncommitted(topology, submitted)
  const { uncovered } = splitByRules(topology, delta, mappingRules)
  return [
    ...perComponent(topology, uncovered.add, (key, hosts) => `${displayName} may not add ${key} to ${hosts}.`),
    ...perComponent(topology, uncovered.remove, (key, hosts) => `${displayName} may not remove ${key} from ${hosts}.`),
    ...perComponent(
      topology,
      onBlockedHosts(store, topology, delta.add),
      (key, hosts) => `${key} cannot go on hosts that have an issue or a lock: ${hosts}.`,
    ),
    ...deltaViolations(topology, submitted),
  ]
}

function distinct({ add, remove }: MappingDelta): MappingDelta {
  const keyed = (list: Placement[]): Map<string, Placement> =>
    new Map(list.map((placement) => [`${placement.componentId} ${placement.hostId}`, placement]))
  const [added, removed] = [keyed(add), keyed(remove)]
  if (added.keys().some((key) => removed.has(key)))
    throw new Refusal('invalid', 'The change both adds a component to a host and removes it. Keep one of the two.')
  return { add: [...added.values()], remove: [...removed.values()] }
}

/** The delta that a run starts with: what the request really changes. */
export function acceptMappingChange(store: Store, scope: Scope, action: Action, submitted = NO_DELTA): MappingDelta {
  if (scope.side === 'provider' || action.mappingRules.length === 0) {
    if (sizeOf(submitted) === 0) return NO_DELTA
    throw new Refusal('invalid', `${action.displayName} has no hc_acl. Launch it without a change to the mapping.`)
  }
  const delta = distinct(submitted)
  refuseIfAny(
    launchViolations(store, scope, action, delta).map(({ message }) => ({ message })),
    `${action.displayName} cannot be launched with this mapping.`,
  )
  return uncommitted(scope.topology, delta)
}

/** Commits or drops what no `hc_apply` committed. Returns notes for the operator. */
export function settleDelta({ store, plan, state }: ActiveRun<ActionState>, status: RunStatus): string[] {
  if (sizeOf(state.delta) === 0) return []
  const pending = uncommitted(readTopology(store, plan.clusterId!), state.delta)
  if (sizeOf(pending) === 0) return []
  if (status === 'success' && state.action.mappingRules.length > 0) {
    applyDelta(store, pending)
    return []
  }
  const cause = status === 'success' ? 'no hc_apply committed' : 'it had not committed'
  return [`The run dropped ${counted(sizeOf(pending), 'mapping change')} that ${cause}.`]
}
