import type { ActionSummary } from '../../../shared/contract/actions.ts'
import { listed } from '../../../shared/words.ts'
import type { Store } from '../../store/store.ts'
import { readTopology } from '../../topology/cluster-topology.ts'
import { inMaintenanceWithin } from '../../topology/maintenance.ts'
import { clusterIdOf, displayNameOf, refOf, type TopologyObject } from '../../topology/objects.ts'
import { isReserved, type Offer } from './offers.ts'
import { reservedProblems } from './reserved.ts'

/** What maintenance mode, and the rules of the reserved actions, hold against the offers of one target. */
export function maintenanceObstacles(
  store: Store,
  target: TopologyObject,
): (offer: Offer) => ActionSummary['obstacles'] {
  const clusterId = clusterIdOf(target)
  if (clusterId === null) return () => []
  const topology = readTopology(store, clusterId)
  const byOwner = new Map<number, TopologyObject[]>()
  return (offer) => {
    const { action, owner } = offer
    if (isReserved(action)) return reservedProblems(store, topology, offer).map(({ message }) => ({ reason: message }))
    if (action.allowInMaintenanceMode) return []
    if (!byOwner.has(owner.id)) byOwner.set(owner.id, inMaintenanceWithin(topology, owner))
    const causes = byOwner.get(owner.id)!
    if (!causes[0]) return []
    return [{ reason: `In maintenance mode: ${listed(causes.map(displayNameOf), 4)}.`, cause: refOf(causes[0]) }]
  }
}
