import type { Placement } from '../../shared/model.ts'
import { Refusal } from '../../shared/problem.ts'
import { listed } from '../../shared/words.ts'
import { readServiceManage, type WantedService } from '../bundles/adcm/grammar/service-manage.ts'
import { readScriptParams } from '../bundles/adcm/rendered.ts'
import { findComponent, findService, readTopology, type ClusterTopology } from '../topology/cluster-topology.ts'
import { changeConfig } from '../topology/config/object-config.ts'
import { commitChecked } from '../topology/mapping.ts'
import { clusterIdOf } from '../topology/objects.ts'
import { addServices } from '../topology/services.ts'
import { revisionNote, storableChanges } from './config-changes.ts'
import { countedChange, type ScriptCall, type ScriptOutcome } from './script.ts'

const UNCHANGED = 'the services were added earlier'

function placementsOf(topology: ClusterTopology, services: readonly WantedService[]): Placement[] {
  const hostIds = new Map([...topology.hosts.values()].map(({ name, id }) => [name, id]))
  return services.flatMap(({ name: service, placements }) =>
    placements.flatMap(({ component, hosts }) => {
      const componentId = findComponent(topology, { service, component })?.id
      if (!componentId) throw new Refusal('not-found', `The service ${service} has no component named ${component}.`)
      const unknown = hosts.filter((host) => !hostIds.has(host))
      if (unknown.length > 0) throw new Refusal('not-found', `The cluster has no host named ${listed(unknown)}.`)
      return hosts.map((host) => ({ componentId, hostId: hostIds.get(host)! }))
    }),
  )
}

/** Adds, configures and maps services. One that is already present is passed over, together with its changes. */
export function serviceManage(call: ScriptCall): ScriptOutcome {
  const { store, owner, params } = call
  const clusterId = clusterIdOf(owner)!
  const before = readTopology(store, clusterId)
  const missing = readScriptParams(params, readServiceManage).filter(({ name }) => !findService(before, name))
  if (missing.length === 0) return { changes: [], unchanged: UNCHANGED }
  const names = missing.map(({ name }) => name)
  addServices(store, clusterId, names)
  const topology = readTopology(store, clusterId)
  const add = placementsOf(topology, missing)
  // Mapped first, since a variant may offer the hosts of the new service.
  const mapped = add.length > 0 ? commitChecked(store, topology, { add, remove: [] }).added : 0
  const configured = missing.filter(({ parameters }) => parameters.length > 0)
  for (const { name, parameters } of configured)
    changeConfig(store, findService(topology, name)!, storableChanges(parameters), revisionNote(call))
  return {
    changes: [
      { planned: `${listed(names)} to add`, done: `${listed(names)} added` },
      ...countedChange(configured.length, 'service', ['configure', 'configured']),
      ...countedChange(mapped, 'placement', ['add', 'added'], ' to the mapping'),
    ],
    unchanged: UNCHANGED,
  }
}
