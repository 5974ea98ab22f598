import type { TdpOverview } from '../../../shared/contract/tdp.ts'
import { newStep, type Edge, type Step } from '../../../shared/plan.ts'
import { Refusal } from '../../../shared/problem.ts'
import type { Operation } from '../../bundles/tdp/catalogue.ts'
import { lint } from '../../bundles/tdp/lint.ts'
import type { Store } from '../../store/store.ts'
import { readTdpCluster } from '../../topology/tdp/clusters.ts'
import { staleRows } from '../../topology/tdp-status/status.ts'
import { entityName } from '../../bundles/tdp/names.ts'
import { operationStep } from './steps.ts'

/** The whole DAG as a plan to draw, with what the cluster's page shows around it. */
export function describeTdpCluster(store: Store, clusterId: number): TdpOverview {
  const cluster = readTdpCluster(store, clusterId)
  const { catalogue, inventory } = cluster
  const everyHost = inventory.hosts.map(({ name }) => name)
  const warnings = lint(catalogue)

  /** One pattern that the inventory cannot satisfy must not hide the graph. */
  function nodeStep(operation: Operation): Step {
    const { name, service } = operation
    try {
      return operationStep(catalogue, operation, everyHost)
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      warnings.push({ message: `${name} cannot run. ${error.message}` })
      return newStep({ id: name, title: name, type: 'ansible', fold: service, details: [error.message] })
    }
  }

  const steps = catalogue.order.map((name) => nodeStep(catalogue.operations.get(name)!))
  const edges = [...catalogue.dependencies].flatMap(([to, others]) =>
    others.map((from): Edge => ({ from, to, when: 'success' })),
  )
  const stale = staleRows(store, cluster).flatMap(({ service, component, toConfig, toRestart }) =>
    [toConfig && 'config', toRestart && 'start'].flatMap((action) =>
      action ? `${entityName(service, component)}_${action}` : [],
    ),
  )
  return {
    collections: cluster.collections,
    siteFolder: cluster.siteFolder,
    ansible: cluster.ansible,
    hosts: everyHost,
    graph: { title: cluster.name, clusterId, steps, edges, warnings: [] },
    operations: [...catalogue.operations.values()].map(({ name, service, node, playbook }) => ({
      name,
      service,
      node,
      noop: !playbook,
    })),
    staleNodes: [...new Set(stale)],
    warnings,
  }
}
