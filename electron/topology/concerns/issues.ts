import type { Concern } from '../../../shared/concerns.ts'
import { counted, listed } from '../../../shared/words.ts'
import { findService, type ClusterTopology } from '../cluster-topology.ts'
import { mappingViolations } from '../mapping-rules.ts'
import { refOf, type StoredPrototype, type TopologyObject } from '../objects.ts'

function issue(name: string, owner: TopologyObject, reason: string, remedy: Concern['remedy']): Concern {
  return { kind: 'issue', name, reason, owner: refOf(owner), remedy, runId: null }
}

/** `configured` holds the values. For a duplicate of a host, that is its original. */
export function configIssue(owner: TopologyObject, configured: TopologyObject, missingPaths: string[]): Concern {
  const reason = `The configuration lacks ${counted(missingPaths.length, 'required value')}: ${listed(missingPaths)}.`
  return issue('config', owner, reason, { object: refOf(configured), tab: 'configuration' })
}

export function importIssue(importer: TopologyObject, name: string): Concern {
  const reason = `The required import ${name} is not bound.`
  return issue('import', importer, reason, { object: refOf(importer), tab: 'imports' })
}

/** The issues in the shape of a cluster. `offered` is every service that its bundle defines. */
export function structureIssues(topology: ClusterTopology, offered: readonly StoredPrototype[]): Concern[] {
  const { cluster, services } = topology
  const onCluster = (tab: 'services' | 'mapping'): Concern['remedy'] => ({ object: refOf(cluster), tab })
  const isAbsent = (name: string): boolean => !findService(topology, name)
  const violations = mappingViolations(topology).map(({ message }) => message)
  return [
    ...offered
      .filter(({ required, name }) => required && isAbsent(name))
      .map(({ name }) =>
        issue('service', cluster, `The required service ${name} is not added.`, onCluster('services')),
      ),
    ...services.flatMap((service) =>
      [...new Set(service.prototype.requires.map((requirement) => requirement.service))]
        .filter(isAbsent)
        .map((name) => {
          const reason = `${service.name} requires the service ${name}, which is not added.`
          return issue('requirement', service, reason, onCluster('services'))
        }),
    ),
    ...violations.map((message) => issue('host-component', cluster, message, onCluster('mapping'))),
  ]
}
