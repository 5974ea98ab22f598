import type { tdpStatusMethods } from '../../../shared/contract/tdp-status.ts'
import { adoptAsDeployed } from '../../topology/tdp-status/record.ts'
import { clusterStatus } from '../../topology/tdp-status/status.ts'
import { readTdpCluster } from '../../topology/tdp/clusters.ts'
import type { Handlers } from '../handler.ts'

export const tdpStatusHandlers: Handlers<typeof tdpStatusMethods> = {
  'status.get': ({ clusterId }, { store }) => clusterStatus(store, readTdpCluster(store, clusterId)),
  'status.adopt': ({ clusterId }, { store }) => ({ rows: adoptAsDeployed(store, clusterId) }),
}
