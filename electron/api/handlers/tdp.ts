import type { tdpMethods } from '../../../shared/contract/tdp.ts'
import { usableAnsible } from '../../ansible/installations.ts'
import { readImportSources } from '../../ansible/inventory/read-sources.ts'
import { withoutSecrets } from '../../ansible/typed-variables.ts'
import { clusterRows } from '../../planning/operations/cluster-rows.ts'
import { describeTdpCluster } from '../../planning/operations/overview.ts'
import { writePlanText } from '../../planning/operations/text-plan.ts'
import { readTdpCluster } from '../../topology/tdp/clusters.ts'
import { createTdpCluster, topologiesOf, updateTdpCluster } from '../../topology/tdp/setup.ts'
import type { Handlers } from '../handler.ts'

export const tdpHandlers: Handlers<typeof tdpMethods> = {
  async 'tdp.create'(given, { store, operator }) {
    const withHosts = given.sources.length > 0
    const topologies = withHosts && given.withTopologies ? topologiesOf(store, given.bundleIds) : []
    const request = { ...given, sources: [...given.sources, ...topologies] }
    const reading = withHosts ? await readImportSources(store, { ...request, into: { name: request.name } }) : undefined
    return { id: createTdpCluster(store, request, reading, operator) }
  },
  async 'tdp.update'({ ansible, ...changes }, { store, operator }) {
    updateTdpCluster(store, { ...changes, ansible: ansible && (await usableAnsible(ansible)) }, operator)
    return {}
  },
  'tdp.get': ({ clusterId }, { store }) => describeTdpCluster(store, clusterId),
  'tdp.rows'({ clusterId, selection }, { store }) {
    const { rows, warnings } = clusterRows(store, readTdpCluster(store, clusterId), selection)
    // The variables of a resumed run may be another operator's.
    const operations =
      selection.type === 'resume'
        ? rows.map((row) => ({ ...row, extraVars: row.extraVars?.map(withoutSecrets) }))
        : rows
    return { operations, text: writePlanText(operations), warnings }
  },
}
