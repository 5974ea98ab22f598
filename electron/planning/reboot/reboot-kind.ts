import { newStep, type Bucket } from '../../../shared/plan.ts'
import { refuseIfAny } from '../../../shared/problem.ts'
import type { RebootRequest } from '../../../shared/reboot.ts'
import { counted } from '../../../shared/words.ts'
import { connectionsOf } from '../../ansible/connections.ts'
import type { Store } from '../../store/store.ts'
import { getObjects, type TopologyObject } from '../../topology/objects.ts'
import { routesOfHosts } from '../placement/host-routes.ts'
import { bucketsOf } from '../placement/route-plan.ts'
import type { RunKind } from '../run-kind.ts'
import { describeReboot, type RebootOrder } from './order.ts'

const machineOf = ({ id, originalId }: TopologyObject): number => originalId ?? id

/** In the order given. A host and its duplicates are one machine, which is rebooted once. */
function chosenHosts(store: Store, hostIds: number[]): TopologyObject[] {
  const byId = new Map(getObjects(store, [...new Set(hostIds)], 'host').map((host) => [host.id, host]))
  const machines = Map.groupBy(
    hostIds.map((id) => byId.get(id)!),
    machineOf,
  )
  return [...machines.values()].map((records) => records[0]!)
}

function refuseUnfit(store: Store, hosts: TopologyObject[]): void {
  const connections = connectionsOf(
    store,
    hosts.map(({ id }) => id),
  )
  const remedy = 'Leave it out.'
  refuseIfAny(
    [
      ...hosts.filter(({ enabled }) => !enabled).map(({ name }) => ({ message: `${name} is disabled.`, remedy })),
      ...connections
        .filter(({ connection }) => connection.local)
        .map(({ name }) => ({ message: `${name} is the machine that Windlass runs on.`, remedy })),
    ],
    'These hosts cannot be rebooted.',
  )
}

/** Two clusters may each hold a host of one name. */
function targetsOf(hosts: TopologyObject[], clusters: TopologyObject[]): RebootOrder['targets'] {
  const namesakes = Map.groupBy(hosts, ({ name }) => name)
  const clusterNames = new Map<number | null, string>(clusters.map(({ id, name }) => [id, name]))
  return hosts.map(({ id, name, clusterId }) => ({
    id,
    name: namesakes.get(name)!.length > 1 ? `${name} (${clusterNames.get(clusterId) ?? 'no cluster'})` : name,
  }))
}

function bucketsOfTargets(store: Store, targets: RebootOrder['targets']): Bucket[] {
  const names = new Map(targets.map(({ id, name }) => [id, name]))
  const routes = new Map(routesOfHosts(store, [...names.keys()]).map((route) => [names.get(route.id)!, route]))
  if (routes.values().every(({ instanceGroups }) => instanceGroups.length === 0)) return []
  return bucketsOf([...names.values()], (name) => routes.get(name)!)
}

/** A reboot of any hosts, with no bundle. */
export const rebootKind: RunKind<RebootRequest, RebootOrder> = {
  plan(store, { hostIds, ...settings }) {
    const hosts = chosenHosts(store, hostIds)
    refuseUnfit(store, hosts)
    const clusters = getObjects(store, [...new Set(hosts.flatMap(({ clusterId }) => clusterId ?? []))])
    const home = hosts.every(({ clusterId }) => clusterId === clusters[0]?.id) ? clusters[0] : undefined
    const only = hosts.length === 1 ? hosts[0] : undefined
    const targets = targetsOf(hosts, clusters)
    const step = newStep({
      id: 'reboot',
      title: 'Reboot',
      type: 'reboot',
      hosts: targets.map(({ name }) => name),
      details: describeReboot(hosts.length, settings),
      buckets: bucketsOfTargets(store, targets),
    })
    const title = `Reboot ${only?.name ?? counted(hosts.length, 'host')}${home ? ` in ${home.name}` : ''}`
    return {
      plan: { title, intent: 'Reboot', clusterId: home?.id ?? null, steps: [step], edges: [], warnings: [] },
      objectId: (only ?? home)?.id ?? null,
      machines: hosts.map((host) => ({ id: machineOf(host), name: host.name })),
      state: { ...settings, targets },
    }
  },

  prepare: ({ state }) => ({ type: 'reboot', order: state }),
}
