import { clusterMethods } from './clusters.ts'
import { hostMethods } from './hosts.ts'
import { attentionMethods } from './attention.ts'
import { hostRecordMethods } from './host-records.ts'
import { searchMethods } from './search.ts'
import { mappingMethods } from './mapping.ts'
import { serviceMethods } from './services.ts'

export const topologyMethods = {
  ...attentionMethods,
  ...hostRecordMethods,
  ...searchMethods,
  ...clusterMethods,
  ...serviceMethods,
  ...hostMethods,
  ...mappingMethods,
}
