import { Refusal } from '../../shared/problem.ts'
import { joinCluster } from '../topology/hosts.ts'
import { hostChoice } from './arguments.ts'
import { plugin } from './plugin.ts'
import { findHost, ownClusterId } from './targets.ts'

export const addHostToCluster = plugin(hostChoice, (call, choice) => {
  const clusterId = ownClusterId(call)
  const host = findHost(call, choice, null)
  if (host.clusterId === clusterId) throw new Refusal('conflict', `${host.name} is already in the cluster.`)
  joinCluster(call.store, clusterId, [host.id])
  return { changed: true }
})
