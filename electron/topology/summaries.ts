import { and, count, eq, isNull } from 'drizzle-orm'
import { countConcerns, type Concern } from '../../shared/concerns.ts'
import type { ClusterSummary } from '../../shared/contract/clusters.ts'
import type { HostSummary } from '../../shared/contract/hosts.ts'
import type { MemberSummary, OfferedService, ServiceSummary } from '../../shared/contract/services.ts'
import { lastResults } from '../store/schema/host-records.ts'
import { objects } from '../store/schema/topology.ts'
import type { Store } from '../store/store.ts'
import {
  componentsOf,
  findService,
  mappedHostIds,
  readTopology,
  type Component,
  type Service,
} from './cluster-topology.ts'
import { concernsByCluster } from './concerns/of-clusters.ts'
import { clusterConcerns, looseConcerns } from './concerns/read.ts'
import { shownMaintenance } from './maintenance.ts'
import { bundlePrototypes, offeredServices, readObjects, type TopologyObject } from './objects.ts'
import { collectionBundles } from './tdp/clusters.ts'

const naturalOrder = new Intl.Collator('en', { numeric: true })

function byName(left: { name: string }, right: { name: string }): number {
  return naturalOrder.compare(left.name, right.name)
}

export function listClusters(store: Store): ClusterSummary[] {
  const tally = store.db
    .select({ clusterId: objects.clusterId, type: objects.type, size: count() })
    .from(objects)
    .groupBy(objects.clusterId, objects.type)
  const sizes = new Map(tally.all().map(({ clusterId, type, size }) => [`${clusterId} ${type}`, size]))
  const concerns = concernsByCluster(store)
  return readObjects(store, eq(objects.type, 'cluster'))
    .sort(byName)
    .map((cluster) => {
      const { id, name, description, state, clusterKind, prototype } = cluster
      const [core] = clusterKind === 'tdp' ? collectionBundles(store, id) : []
      const source = prototype ?? (core && { ...core, bundleId: core.id })
      return {
        id,
        name,
        description,
        state,
        kind: clusterKind!,
        bundle: source ? { id: source.bundleId, name: source.displayName, version: source.version } : null,
        hostCount: sizes.get(`${id} host`) ?? 0,
        serviceCount: sizes.get(`${id} service`) ?? 0,
        concerns: countConcerns(concerns.get(id)),
      }
    })
}

export function listServices(store: Store, clusterId: number): ServiceSummary[] {
  const topology = readTopology(store, clusterId)
  const concerns = clusterConcerns(store, topology)
  const summary = (member: Service | Component, hostCount: number): MemberSummary => {
    const { id, state, prototype } = member
    const maintenance = shownMaintenance(topology, member)
    const { key, displayName, version } = prototype
    return { id, key, displayName, version, state, maintenance, hostCount, concerns: countConcerns(concerns.get(id)) }
  }
  return topology.services.map((service) => ({
    ...summary(service, mappedHostIds(service.components).size),
    components: service.components.map((component) => summary(component, component.hostIds.size)),
  }))
}

export function listOfferedServices(store: Store, clusterId: number): OfferedService[] {
  const topology = readTopology(store, clusterId)
  const components = bundlePrototypes(store, topology.cluster.prototype?.bundleId, 'component')
  return offeredServices(store, topology.cluster).map((service) => {
    const { name, displayName, description, version, required } = service
    const needed = [service, ...components.filter((component) => component.service === name)]
      .flatMap(({ requires }) => requires.map((requirement) => requirement.service))
      .filter((other) => other !== name)
    const added = findService(topology, name) !== undefined
    return { name, displayName, description, version, required, requires: [...new Set(needed)], added }
  })
}

/** The hosts of one cluster, of none (null), or all of them (undefined). */
export function listHosts(store: Store, clusterId: number | null | undefined): HostSummary[] {
  const allClusters = (): number[] => readObjects(store, eq(objects.type, 'cluster')).map(({ id }) => id)
  const results = new Map(
    store.db
      .select()
      .from(lastResults)
      .all()
      .map((row) => [row.hostId, row]),
  )
  return (clusterId === undefined ? [null, ...allClusters()] : [clusterId])
    .flatMap((id) => (id === null ? freeHosts(store) : clusterHosts(store, id)))
    .map((host) => Object.assign(host, { lastResult: results.get(host.id) ?? null }))
    .sort(byName)
}

function hostSummary(
  { id, name, description, state, enabled, originalId, parentId }: TopologyObject,
  concerns: Map<number, Concern[]>,
): HostSummary {
  return {
    id,
    name,
    description,
    state,
    enabled,
    originalId,
    cluster: null,
    providerId: parentId,
    maintenance: null,
    components: [],
    lastResult: null,
    concerns: countConcerns(concerns.get(id)),
  }
}

function freeHosts(store: Store): HostSummary[] {
  const hosts = readObjects(store, and(eq(objects.type, 'host'), isNull(objects.clusterId)))
  const concerns = looseConcerns(store, hosts)
  return hosts.map((host) => hostSummary(host, concerns))
}

function clusterHosts(store: Store, clusterId: number): HostSummary[] {
  const topology = readTopology(store, clusterId)
  const concerns = clusterConcerns(store, topology)
  const cluster = { id: clusterId, name: topology.cluster.name }
  const hasMode = topology.cluster.prototype?.allowMaintenanceMode
  const summaries = new Map(
    [...topology.hosts].map(([id, host]) => [
      id,
      { ...hostSummary(host, concerns), cluster, maintenance: hasMode ? host.maintenance : null },
    ]),
  )
  for (const { hostIds, prototype } of componentsOf(topology)) {
    for (const id of hostIds) summaries.get(id)!.components.push(prototype.key)
  }
  return [...summaries.values()]
}
