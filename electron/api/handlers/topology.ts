import type { topologyMethods } from '../../../shared/contract/topology.ts'
import { addHosts, planHostAddition } from '../../topology/add-hosts.ts'
import { readTopology } from '../../topology/cluster-topology.ts'
import { createCluster, deleteCluster, updateCluster } from '../../topology/clusters.ts'
import { deleteHosts, joinCluster, leaveCluster, setHostsEnabled, updateHost } from '../../topology/hosts.ts'
import { deltaViolations, describeMapping, saveMapping } from '../../topology/mapping.ts'
import { describeObject } from '../../topology/object-detail.ts'
import { addServices, removeServices } from '../../topology/services.ts'
import { listClusters, listHosts, listOfferedServices, listServices } from '../../topology/summaries.ts'
import type { Handlers } from '../handler.ts'

export const topologyHandlers: Handlers<typeof topologyMethods> = {
  'objects.get': ({ objectId }, { store }) => describeObject(store, objectId),

  'clusters.list': (_, { store }) => listClusters(store),
  'clusters.create': (cluster, { store }) => ({ id: createCluster(store, cluster) }),
  'clusters.update': ({ clusterId, ...changes }, { store }) => {
    updateCluster(store, clusterId, changes)
    return {}
  },
  'clusters.delete': ({ clusterId }, { store }) => deleteCluster(store, clusterId),

  'services.list': ({ clusterId }, { store }) => listServices(store, clusterId),
  'services.offered': ({ clusterId }, { store }) => listOfferedServices(store, clusterId),
  'services.add': ({ clusterId, names }, { store }) => ({ ids: addServices(store, clusterId, names) }),
  'services.remove': ({ clusterId, names }, { store }) => {
    removeServices(store, clusterId, names)
    return {}
  },

  'hosts.list': ({ clusterId }, { store }) => listHosts(store, clusterId),
  'hosts.previewAdd': (list, { store }) => planHostAddition(store, list),
  'hosts.add': (list, { store }) => addHosts(store, list),
  'hosts.update': ({ hostId, ...changes }, { store }) => {
    updateHost(store, hostId, changes)
    return {}
  },
  'hosts.join': ({ clusterId, hostIds }, { store }) => {
    joinCluster(store, clusterId, hostIds)
    return {}
  },
  'hosts.leave': ({ hostIds }, { store }) => {
    leaveCluster(store, hostIds)
    return {}
  },
  'hosts.setEnabled': ({ hostIds, enabled }, { store }) => {
    setHostsEnabled(store, hostIds, enabled)
    return {}
  },
  'hosts.delete': ({ hostIds }, { store }) => {
    deleteHosts(store, hostIds)
    return {}
  },

  'mapping.get': ({ clusterId }, { store }) => describeMapping(readTopology(store, clusterId)),
  'mapping.check': ({ clusterId, delta }, { store }) => deltaViolations(readTopology(store, clusterId), delta),
  'mapping.save': ({ clusterId, delta }, { store }) => saveMapping(store, clusterId, delta),
}
