import { and, eq, sql, type SQL } from 'drizzle-orm'
import { alias } from 'drizzle-orm/sqlite-core'
import { LOCAL } from '../../../shared/nodes.ts'
import type { HostRoute } from '../../../shared/plan.ts'
import { Refusal } from '../../../shared/problem.ts'
import { listed } from '../../../shared/words.ts'
import type { Remote } from '../../ansible/playbook-launch.ts'
import { readInstanceGroups } from '../../ansible/remote/instance-groups.ts'
import { isHealthy } from '../../ansible/remote/nodes.ts'
import { hostRoutings } from '../../store/schema/nodes.ts'
import { objects } from '../../store/schema/topology.ts'
import { isAmong } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import { loadInventory } from '../../topology/inventory/stored.ts'
import { routeHosts } from '../routing/buckets.ts'
import { clusterRoutingOf } from './cluster-routing.ts'

export interface RoutedHost extends HostRoute {
  id: number
  /** Its value, or else its cluster's defaults. Empty if nothing routes it. */
  instanceGroups: string[]
}

interface ClusterRoutes {
  defaults: string[]
  byName: Map<string, HostRoute>
}

function routesIn(store: Store, clusterId: number): ClusterRoutes {
  const { variable, instanceGroups } = clusterRoutingOf(store, clusterId)
  const routes = variable === null ? [] : routeHosts(loadInventory(store, clusterId).inventory, variable)
  return { defaults: instanceGroups, byName: new Map(routes.map((route) => [route.host, route])) }
}

/** A duplicate is the same machine as its original, so it is reached from the same place. */
function readRoutes(store: Store, where: SQL): RoutedHost[] {
  const origin = alias(objects, 'origin')
  const rows = store.db
    .select({
      id: objects.id,
      host: objects.name,
      clusterId: objects.clusterId,
      origin: { id: origin.id, name: origin.name, clusterId: origin.clusterId },
      own: hostRoutings.instanceGroup,
    })
    .from(objects)
    .innerJoin(origin, eq(origin.id, sql`coalesce(${objects.originalId}, ${objects.id})`))
    .leftJoin(hostRoutings, eq(hostRoutings.hostId, origin.id))
    .where(and(where, sql`+${objects.type} = 'host'`))
    .orderBy(objects.name)
    .all()
  const clusterIds = new Set(rows.flatMap((row) => [row.clusterId ?? [], row.origin.clusterId ?? []].flat()))
  const clusters = new Map<number | null, ClusterRoutes>([...clusterIds].map((id) => [id, routesIn(store, id)]))
  return rows.map(({ id, host, clusterId, origin, own }) => {
    const home = clusters.get(origin.clusterId)
    const route = own === null ? home?.byName.get(origin.name) : { value: own, decidedBy: 'set on the host' }
    const { value = null, decidedBy = null } = route ?? {}
    const defaults = home?.defaults.length ? home.defaults : (clusters.get(clusterId)?.defaults ?? [])
    return {
      id,
      host,
      value,
      decidedBy: decidedBy && origin.id !== id ? `${decidedBy} (original ${origin.name})` : decidedBy,
      instanceGroups: value === null ? defaults : [value],
    }
  })
}

export function routesOfCluster(store: Store, clusterId: number): RoutedHost[] {
  return readRoutes(store, eq(objects.clusterId, clusterId))
}

export function routesOfHosts(store: Store, hostIds: readonly number[]): RoutedHost[] {
  return readRoutes(store, isAmong(objects.id, hostIds))
}

/** By host id, a node that would run the jobs of each host that the console does not reach itself. */
export function remotesOf(store: Store, hostIds: readonly number[]): Map<number, Remote> {
  const groups = readInstanceGroups(store)
  const routed = routesOfHosts(store, hostIds).filter(({ instanceGroups }) => (instanceGroups[0] ?? LOCAL) !== LOCAL)
  return new Map(
    routed.map(({ id, host, instanceGroups }) => {
      const enabled = instanceGroups.flatMap((instanceGroup) =>
        (groups.get(instanceGroup)?.nodes ?? [])
          .filter((node) => node.enabled)
          .map((node) => ({ instanceGroup, node })),
      )
      const remote = enabled.find(({ node }) => isHealthy(node)) ?? enabled[0]
      if (remote) return [id, remote]
      throw new Refusal(
        'unavailable',
        `${host} is reached through ${listed(instanceGroups)}, which has no enabled node.`,
      )
    }),
  )
}
