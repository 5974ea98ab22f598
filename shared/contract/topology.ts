import { clusterMethods } from './clusters.ts'
import { hostMethods } from './hosts.ts'
import { mappingMethods } from './mapping.ts'
import { serviceMethods } from './services.ts'

export const topologyMethods = {
  ...clusterMethods,
  ...serviceMethods,
  ...hostMethods,
  ...mappingMethods,
}
