import { or } from 'drizzle-orm'
import { refuseIfAny, type Problem } from '../../shared/problem.ts'
import { counted, listed } from '../../shared/words.ts'
import { DELETE_SERVICE_ACTION } from '../bundles/adcm/grammar/actions.ts'
import { objects } from '../store/schema/topology.ts'
import { isAmong } from '../store/sets.ts'
import type { Store } from '../store/store.ts'
import { findService, mappedHostIds, readTopology, type ClusterTopology, type Service } from './cluster-topology.ts'
import { refuseIfRunning } from './concerns/locks.ts'
import { createConfigs } from './config/current.ts'
import { exportProblems } from './imports/binds.ts'
import { requireLicences } from './licences.ts'
import {
  getObjects,
  insertObjects,
  offeredServices,
  bundlePrototypes,
  type StoredPrototype,
  type TopologyObject,
} from './objects.ts'

/** Adds services by name, each with its components and their first configuration. Returns the services' ids. */
export function addServices(store: Store, clusterId: number, names: readonly string[]): number[] {
  return store.transaction(() => {
    const topology = readTopology(store, clusterId)
    const offered = new Map(offeredServices(store, topology.cluster).map((service) => [service.name, service]))
    const wanted = [...new Set(names)]
    const remedy = offered.size > 0 ? `It offers ${listed([...offered.keys()], 20)}.` : 'It offers none.'
    refuseIfAny(
      wanted.flatMap((name): Problem[] => {
        if (!offered.has(name)) return [{ message: `The cluster has no service named ${name} to add.`, remedy }]
        return findService(topology, name) ? [{ message: `${name} is already added.` }] : []
      }),
      `No service was added to ${topology.cluster.name}.`,
    )
    requireLicences(
      store,
      wanted.map((name) => offered.get(name)!),
    )
    const ids = insertObjects(
      store,
      wanted.map((name) => ({ type: 'service', name, clusterId, prototypeId: offered.get(name)!.id })),
    )
    createConfigs(store, ids)
    addMissingComponents(
      store,
      getObjects(store, ids),
      bundlePrototypes(store, topology.cluster.prototype?.bundleId, 'component'),
    )
    return ids
  })
}

/** Gives each service those of its `defined` components that it lacks. */
export function addMissingComponents(
  store: Store,
  services: readonly TopologyObject[],
  defined: readonly StoredPrototype[],
): void {
  const present = store.db
    .select()
    .from(objects)
    .where(
      isAmong(
        objects.parentId,
        services.map(({ id }) => id),
      ),
    )
    .all()
  const addresses = new Set(present.map(({ parentId, name }) => `${parentId}.${name}`))
  const missing = services.flatMap(({ id: parentId, name: serviceName, clusterId }) =>
    defined
      .filter(({ service, name }) => service === serviceName && !addresses.has(`${parentId}.${name}`))
      .map(({ id, name }) => ({ type: 'component' as const, name, clusterId, parentId, prototypeId: id })),
  )
  createConfigs(store, insertObjects(store, missing))
}

/** Services that require each other can only go together, so this takes several. */
export function removeServices(store: Store, clusterId: number, names: readonly string[]): void {
  store.transaction(() => {
    const topology = readTopology(store, clusterId)
    refuseIfRunning(store, topology.cluster)
    const leaving = topology.services.filter(({ name }) => names.includes(name))
    const absent = [...new Set(names)].filter((name) => !findService(topology, name))
    refuseIfAny(
      [
        ...absent.map((name) => ({ message: `${name} is not in the cluster.` })),
        ...leaving.flatMap(installationProblems),
        ...dependenceProblems(store, topology, leaving),
      ],
      `No service was removed from ${topology.cluster.name}.`,
    )
    deleteServices(
      store,
      leaving.map(({ id }) => id),
    )
  })
}

/** With no check: components, placements, groups and configuration go too. */
export function deleteServices(store: Store, ids: readonly number[]): void {
  store.db
    .delete(objects)
    .where(or(isAmong(objects.id, ids), isAmong(objects.parentId, ids)))
    .run()
}

export function mayBeInstalled({ state, components }: Service): boolean {
  return state !== 'created' || mappedHostIds(components).size > 0
}

function installationProblems(service: Service): Problem[] {
  if (!mayBeInstalled(service)) return []
  const { name, state, prototype, components } = service
  if (prototype.actions.some((action) => action.name === DELETE_SERVICE_ACTION))
    return [
      { message: `The bundle removes ${name} with an action.`, remedy: 'Remove it alone, which runs that action.' },
    ]
  const mapped = mappedHostIds(components).size
  const installed = {
    message: `${name} is in the state "${state}", so it may be installed on its hosts.`,
    remedy: 'Run the action of the bundle that removes it.',
  }
  const placed = { message: `${name} is mapped to ${counted(mapped, 'host')}.`, remedy: 'Unmap its components first.' }
  return [...(state === 'created' ? [] : [installed]), ...(mapped > 0 ? [placed] : [])]
}

/** What needs the services: the bundle, the services that stay, or an importer. */
export function dependenceProblems(
  store: Store,
  { services }: ClusterTopology,
  leaving: readonly Service[],
): Problem[] {
  const staying = services
    .filter((service) => !leaving.includes(service))
    .flatMap((service) => [service, ...service.components])
  const needs = ({ name, prototype }: Service): Problem[] => {
    const dependants = staying
      .filter((other) => other.prototype.requires.some(({ service }) => service === name))
      .map((other) => other.prototype.key)
    const needed = {
      message: `${name} is required by ${listed(dependants)}.`,
      remedy: 'Remove those with it, or first.',
    }
    return [
      ...(prototype.required ? [{ message: `The bundle requires ${name} in every cluster.` }] : []),
      ...(dependants.length > 0 ? [needed] : []),
    ]
  }
  return [
    ...leaving.flatMap(needs),
    ...exportProblems(
      store,
      leaving.map(({ id }) => id),
    ),
  ]
}
