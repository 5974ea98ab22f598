import { z } from 'zod'
import { id } from '../model.ts'
import { command, query } from './method.ts'

const ofCluster = z.strictObject({ clusterId: id })

/** One service or component on one host. Those whose operations are noops have no host. */
export const statusRow = z.object({
  service: z.string(),
  component: z.string().nullable(),
  host: z.string().nullable(),
  configured: z.boolean(),
  running: z.boolean(),
  toConfig: z.boolean(),
  toRestart: z.boolean(),
  /** Why it is stale, naming the keys. */
  reasons: z.array(z.string()),
})
export type StatusRow = z.infer<typeof statusRow>

const clusterStatus = z.object({
  rows: z.array(statusRow),
  /** Edits since the last deployment that make nothing stale. */
  unreached: z.array(z.object({ file: z.string(), keys: z.array(z.string()) })),
})
export type ClusterStatus = z.infer<typeof clusterStatus>

export const tdpStatusMethods = {
  'status.get': query({
    about: 'What is configured, running and stale in a TDP cluster, by component and host',
    input: ofCluster,
    output: clusterStatus,
  }),
  'status.adopt': command({
    about: 'Record a TDP cluster as deployed with its present variables, without running anything',
    input: ofCluster,
    output: z.object({ rows: z.int() }),
  }),
}
