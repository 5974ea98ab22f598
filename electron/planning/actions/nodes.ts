import { entriesOf, mappingOf, type Entry, type Mapping } from '../../../shared/value.ts'
import { literal } from '../../bundles/parameters/operator-text.ts'
import type { ObjectRow } from '../../store/schema/topology.ts'
import type { Store } from '../../store/store.ts'
import type { ClusterTopology, Service } from '../../topology/cluster-topology.ts'
import { readConfigs } from '../../topology/config/current.ts'
import { componentInMaintenance, serviceInMaintenance } from '../../topology/maintenance.ts'
import { bundlePrototypes, type TopologyObject } from '../../topology/objects.ts'
import { beforeUpgradeReader } from './before-upgrade.ts'
import type { Override } from './config-groups.ts'
import type { Handover } from './handover.ts'
import { importedVars } from './imported.ts'
import { configuredIn, type Scope } from './scope.ts'

// The variables that describe each object to playbooks and templates, under ADCM's names.

/** Templates see an object's own maintenance flag; playbooks see the one derived from its hosts and relatives. */
type Reader = 'playbook' | 'template'
type ConfigOf = (object: ObjectRow) => Mapping
/** The keys that every object but a host has. */
type CommonOf = (object: ObjectRow) => Mapping

function configReader(store: Store, holders: readonly ObjectRow[], handover: Handover): ConfigOf {
  const configs = readConfigs(
    store,
    holders.map(({ id }) => id),
  )
  return ({ id, type }) => {
    const config = configs.get(id)
    return config ? handover.convert(`${type}.${config.holderId}`, config) : {}
  }
}

function statesOf({ state, multiState }: ObjectRow): Mapping {
  return { state: literal(state), multi_state: multiState.map(literal) }
}

function serviceNode(topology: ClusterTopology, service: Service, commonOf: CommonOf, reader: Reader): Mapping {
  const own: Mapping = {
    id: service.id,
    uuid: service.uuid,
    display_name: service.prototype.displayName,
    version: service.prototype.version,
    maintenance_mode: reader === 'template' ? service.maintenance === 'on' : serviceInMaintenance(topology, service),
    ...commonOf(service),
  }
  const components = service.components.map((component): Entry => [
    component.name,
    {
      component_id: component.id,
      uuid: component.uuid,
      display_name: component.prototype.displayName,
      maintenance_mode:
        reader === 'template' ? component.maintenance === 'on' : componentInMaintenance(topology, service, component),
      ...commonOf(component),
    },
  ])
  return mappingOf([...entriesOf(own), ...components])
}

function clusterVars(topology: ClusterTopology, imported: Mapping, commonOf: CommonOf, reader: Reader): Mapping {
  const { cluster, services } = topology
  const { version, edition } = cluster.prototype!
  return {
    cluster: {
      id: cluster.id,
      uuid: cluster.uuid,
      name: cluster.name,
      version,
      edition,
      ...commonOf(cluster),
      ...imported,
    },
    services: mappingOf(services.map((service) => [service.name, serviceNode(topology, service, commonOf, reader)])),
  }
}

function providerVars(store: Store, provider: TopologyObject, commonOf: CommonOf): Mapping {
  const [hostPrototype] = bundlePrototypes(store, provider.prototype!.bundleId, 'host')
  const common = commonOf(provider)
  return { provider: { id: provider.id, name: provider.name, host_prototype_id: hostPrototype!.id, ...common } }
}

/** Gives `cluster` and `services`, or `provider`, with the configurations of some objects replaced by their id. */
export function sharedVarsReader(
  store: Store,
  scope: Scope,
  handover: Handover,
  reader: Reader,
): (replaced?: ReadonlyMap<number, Override>) => Mapping {
  const holders = configuredIn(scope)
  const read = configReader(store, holders, handover)
  const configs = new Map(holders.map((holder) => [holder.id, read(holder)]))
  const imported = scope.side === 'cluster' ? importedVars(store, scope.topology, handover) : {}
  const beforeUpgrade = beforeUpgradeReader(store, scope, handover)
  return (replaced) => {
    const commonOf: CommonOf = (object) => {
      const { config = configs.get(object.id)!, groupId } = replaced?.get(object.id) ?? {}
      return { ...statesOf(object), config, before_upgrade: beforeUpgrade(object.id, groupId) }
    }
    return scope.side === 'cluster'
      ? clusterVars(scope.topology, imported, commonOf, reader)
      : providerVars(store, scope.provider, commonOf)
  }
}

/** A host's configuration stands at the top level, which is how `ansible_user` and the like take effect. */
export function hostNodes(store: Store, hosts: readonly TopologyObject[], handover: Handover): Mapping {
  const configOf = configReader(store, hosts, handover)
  return mappingOf(
    hosts.map((host) => {
      const own = { adcm_hostid: host.id, uuid: host.uuid, ...statesOf(host) }
      return [host.name, mappingOf([...entriesOf(configOf(host)), ...entriesOf(own)])]
    }),
  )
}
