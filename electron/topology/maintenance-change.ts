import { and, eq } from 'drizzle-orm'
import type { MaintenanceMode } from '../../shared/model.ts'
import { refuseIfAny, type Problem } from '../../shared/problem.ts'
import type { Action } from '../bundles/adcm/model.ts'
import { objects } from '../store/schema/topology.ts'
import { isAmong } from '../store/sets.ts'
import type { Store } from '../store/store.ts'
import { componentsOf, readTopology, type ClusterTopology } from './cluster-topology.ts'
import { refuseIfLocked } from './concerns/locks.ts'
import { naming } from './host-names.ts'
import { getObjects, type TopologyObject } from './objects.ts'

type Goal = 'on' | 'off'

export function maintenanceActionName({ type }: Pick<TopologyObject, 'type'>, goal: Goal): string {
  return `adcm_${type === 'host' ? 'host_' : ''}turn_${goal}_maintenance_mode`
}

/** The bundle's action that makes the change. A service or component that is mapped nowhere needs none. */
export function maintenanceAction(topology: ClusterTopology, member: TopologyObject, goal: Goal): Action | undefined {
  const actionOf = ({ prototype }: TopologyObject): Action | undefined =>
    prototype?.actions.find(({ name }) => name === maintenanceActionName(member, goal))
  if (member.type === 'host') return actionOf(topology.cluster)
  const isMapped = componentsOf(topology).some(
    ({ id, parentId, hostIds }) => (id === member.id || parentId === member.id) && hostIds.size > 0,
  )
  return isMapped ? actionOf(member) : undefined
}

export function maintenanceProblems({ cluster }: ClusterTopology, member: TopologyObject): Problem[] {
  if (!cluster.prototype?.allowMaintenanceMode)
    return [{ message: `The cluster ${cluster.name} has no bundle that allows maintenance mode.` }]
  return member.maintenance === 'changing' ? [{ message: `The mode of ${member.name} is changing already.` }] : []
}

function immediateProblems(topology: ClusterTopology, members: readonly TopologyObject[], goal: Goal): Problem[] {
  const problems = new Map(
    members.flatMap((member) => maintenanceProblems(topology, member)).map((problem) => [problem.message, problem]),
  )
  const scripted = members.filter((member) => member.maintenance !== goal && maintenanceAction(topology, member, goal))
  return [
    ...problems.values(),
    ...naming(scripted, 'The bundle changes the mode with an action for', 'Change them one at a time, which runs it.'),
  ]
}

export function writeMaintenance(store: Store, objectIds: readonly number[], maintenance: MaintenanceMode): void {
  store.db.update(objects).set({ maintenance }).where(isAmong(objects.id, objectIds)).run()
}

/** The change that needs no action. */
export function setMaintenance(store: Store, objectIds: readonly number[], goal: Goal): void {
  store.transaction(() => {
    const members = getObjects(store, objectIds)
    refuseIfAny(
      [...Map.groupBy(members, ({ clusterId }) => clusterId)].flatMap(([clusterId, here]) =>
        clusterId === null
          ? naming(here, 'Not part of a cluster', "Name a cluster's hosts, services or components.")
          : immediateProblems(readTopology(store, clusterId), here, goal),
      ),
      `Maintenance mode was not turned ${goal}.`,
    )
    refuseIfLocked(store, members)
    writeMaintenance(store, objectIds, goal)
  })
}

/** Sets an object's flag only if it is `changing`, and returns whether it was. */
export function endMaintenanceChange(store: Store, objectId: number, maintenance: Goal): boolean {
  const changing = and(eq(objects.id, objectId), eq(objects.maintenance, 'changing'))
  return store.db.update(objects).set({ maintenance }).where(changing).run().changes > 0
}
