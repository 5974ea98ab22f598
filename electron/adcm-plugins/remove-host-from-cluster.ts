import { Refusal } from '../../shared/problem.ts'
import { leaveCluster } from '../topology/hosts.ts'
import { getObject } from '../topology/objects.ts'
import { hostChoice } from './arguments.ts'
import { plugin } from './plugin.ts'
import { findHost, ownClusterId } from './targets.ts'

export const removeHostFromCluster = plugin(hostChoice, (call, choice) => {
  const cluster = getObject(call.store, ownClusterId(call))
  const host = findHost(call, choice, cluster.id)
  if (host.clusterId !== cluster.id) throw new Refusal('invalid', `${host.name} is not in ${cluster.name}.`)
  if (cluster.state === 'upgrading')
    throw new Refusal('conflict', `No host can leave ${cluster.name} while its state is "upgrading".`)
  leaveCluster(call.store, [host.id])
  return { changed: true }
})
