import { z } from 'zod'
import { connectionView, hostKey } from './connection.ts'
import { id } from './model.ts'
import { VARIABLE_NAME, VARIABLE_NAME_RULE } from './variable-name.ts'

/** The built-in instance group: the console's own machine. */
export const LOCAL = 'local'

export const nodeName = z
  .string()
  .max(200)
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{N}_. -]*(?<! )$/u,
    'Must begin with a letter or digit, and hold only those and . _ - or spaces.',
  )

export const routingVariable = z.string().regex(VARIABLE_NAME, VARIABLE_NAME_RULE)

/** What the last contact with a node showed. */
export const nodeHealth = z.object({
  checkedAt: z.number(),
  /** Null while the node is healthy. */
  problem: z.string().nullable(),
  /** Offered in place of the recorded key. */
  refusedKey: hostKey.nullable(),
  /** From the last check that succeeded. */
  machine: z
    .object({ cpus: z.number(), memoryBytes: z.number(), runnerVersion: z.string(), ansibleVersion: z.string() })
    .nullable(),
})
export type NodeHealth = z.infer<typeof nodeHealth>

export const runningJob = z.object({ id, runId: id, title: z.string(), instanceGroup: z.string() })

export const executionNode = z.object({
  id,
  name: z.string(),
  enabled: z.boolean(),
  /** From 0, the lesser of what its processors and its memory allow, to 1, the greater. */
  capacityAdjustment: z.number(),
  instanceGroups: z.array(z.string()),
  connection: connectionView,
  health: nodeHealth.nullable(),
  /** In forks, like `used`. */
  capacity: z.int(),
  used: z.int(),
  jobs: z.array(runningJob),
})
export type ExecutionNode = z.infer<typeof executionNode>

export const instanceGroup = z.object({
  name: z.string(),
  nodes: z.array(z.string()),
  /** Null is no limit. */
  maxJobs: z.int().nullable(),
  maxForks: z.int().nullable(),
  healthyNodes: z.int(),
  capacity: z.int(),
  used: z.int(),
  jobs: z.array(runningJob),
})
export type InstanceGroup = z.infer<typeof instanceGroup>

export const clusterRouting = z.object({
  /** The inventory variable whose value names each host's instance group. */
  variable: routingVariable.nullable(),
  /** For hosts that have no value, in order of preference. With none, the console runs their jobs. */
  instanceGroups: z.array(z.string()),
})
export type ClusterRouting = z.infer<typeof clusterRouting>

export function conditionOf({ enabled, health }: ExecutionNode): 'Healthy' | 'Unhealthy' | 'Disabled' | 'Unchecked' {
  if (!enabled) return 'Disabled'
  if (!health) return 'Unchecked'
  return health.problem === null ? 'Healthy' : 'Unhealthy'
}
