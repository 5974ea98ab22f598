import { z } from 'zod'
import { concern, concernCounts } from '../concerns.ts'
import { clusterKind, id, maintenanceMode, objectRef } from '../model.ts'
import { command, nothing, query } from './method.ts'

export const description = z.string().max(2000)

const clusterSummary = z.object({
  id,
  name: z.string(),
  description: z.string(),
  kind: clusterKind,
  state: z.string(),
  bundle: z.object({ id, name: z.string(), version: z.string() }).nullable(),
  hostCount: z.int(),
  serviceCount: z.int(),
  concerns: concernCounts,
})
export type ClusterSummary = z.infer<typeof clusterSummary>

const objectDetail = objectRef.extend({
  description: z.string(),
  state: z.string(),
  multiState: z.array(z.string()),
  clusterKind: clusterKind.nullable(),
  enabled: z.boolean(),
  /** Its cluster, then its service, as far as it has them. */
  ancestors: z.array(objectRef),
  /** A host's provider. */
  provider: objectRef.nullable(),
  /** Its own flag, and the mode with its hosts and relatives counted. Null where there is no maintenance mode. */
  maintenance: z.object({ own: maintenanceMode, shown: maintenanceMode }).nullable(),
  /** It, or for a cluster one of its services, imports something. */
  hasImports: z.boolean(),
  prototype: z
    .object({
      bundleId: id,
      key: z.string(),
      displayName: z.string(),
      description: z.string(),
      version: z.string(),
      hasConfig: z.boolean(),
    })
    .nullable(),
  /** The bundle's `__main_info` text. */
  info: z.string().nullable(),
  /** The components mapped to a host. */
  components: z.array(objectRef),
  concerns: z.array(concern),
})
export type ObjectDetail = z.infer<typeof objectDetail>

export const clusterMethods = {
  'objects.get': query({
    about: 'A cluster, service, component, provider or host, with its state and concerns',
    input: z.strictObject({ objectId: id }),
    output: objectDetail,
  }),
  'clusters.list': query({ about: 'List the clusters', input: nothing, output: z.array(clusterSummary) }),
  'clusters.create': command({
    about: 'Create a cluster from an ADCM bundle, or a plain one without a bundle',
    input: z.strictObject({ name: z.string().trim(), description: description.optional(), bundleId: id.optional() }),
    output: z.object({ id }),
  }),
  'clusters.update': command({
    about: 'Rename a cluster or change its description',
    input: z.strictObject({ clusterId: id, name: z.string().trim().optional(), description: description.optional() }),
    output: nothing,
  }),
  'clusters.delete': command({
    about: 'Delete a cluster with its services and configuration, and free its hosts',
    input: z.strictObject({ clusterId: id }),
    output: z.object({ services: z.int(), hostsFreed: z.int() }),
  }),
}
