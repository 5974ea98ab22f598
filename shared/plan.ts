import { z } from 'zod'
import { id } from './model.ts'
import { LOCAL } from './nodes.ts'
import { jobStatus } from './status.ts'

export const stepType = z.enum(['ansible', 'internal', 'reboot', 'python', 'sleep', 'run', 'noop'])
export type StepType = z.infer<typeof stepType>

/** Hosts that one job of a step works on, and where that job may run. */
export const bucket = z.object({
  /** In order of preference: the first that has room takes the job. */
  instanceGroups: z.array(z.string()).min(1),
  hosts: z.array(z.string()),
  /** The value of the routing variable that its hosts share. Null for hosts that have none. */
  value: z.string().nullable(),
})
export type Bucket = z.infer<typeof bucket>

export const hostRoute = z.object({
  host: z.string(),
  /** Null if nothing names an instance group for the host. */
  value: z.string().nullable(),
  /** What set the value, or masked a lower one, such as "group dc1". */
  decidedBy: z.string().nullable(),
})
export type HostRoute = z.infer<typeof hostRoute>

export const step = z.object({
  /** Unique in its plan, and the same each time the same request is planned. */
  id: z.string(),
  title: z.string(),
  type: stepType,
  /** The fold that holds the step on the graph, such as a service. */
  fold: z.string().nullable(),
  hosts: z.array(z.string()),
  /** Only Ansible, or an earlier step, can settle the hosts: the list is an upper bound. */
  hostsAtMost: z.boolean(),
  /** Its playbook only wraps a command, which a check can neither run nor foresee. */
  hasNoCheckMode: z.boolean().optional(),
  timeoutSeconds: z.number().positive().nullable(),
  /**
   * `halt`: nothing new starts and the run fails. `branch`: only what needs this step's success is skipped, and the
   * run fails unless an edge handles the failure. `ignore`: the failure is logged and counts as done.
   */
  onFailure: z.enum(['halt', 'branch', 'ignore']),
  /** Once all the steps before it have ended, whether every edge into it must hold, or one is enough. */
  needs: z.enum(['all', 'any']),
  /** What the step will do, in sentences for the preview. */
  details: z.array(z.string()),
  /** One job for each. Where there are several, each is limited to its hosts. With none, the console runs the step. */
  buckets: z.array(bucket),
  /** Whether the step may become several jobs when its hosts span buckets. With `ask`, the operator decides. */
  split: z.enum(['allowed', 'ask', 'never']),
  /** Makes a resumed run's step a noop: it was done in an earlier run, as `stepId`, or an operator skipped it. */
  settled: z
    .object({
      /** Null for a skip that this run's launch asked for. */
      runId: id.nullable(),
      stepId: z.string().optional(),
      status: jobStatus,
      skipReason: z.string().optional(),
    })
    .optional(),
  /** It brings what later steps need up to date, so no resume keeps it. */
  neverKept: z.boolean().optional(),
  /** Hosts that finished the step in an earlier run, and are left out. */
  spared: z.array(z.string()).optional(),
  /** For a workflow's node: the run that it launched earlier, and now resumes. */
  resumesChild: z.object({ runId: id, failedHosts: z.boolean() }).optional(),
})
export type Step = z.infer<typeof step>

export const edge = z.object({ from: z.string(), to: z.string(), when: z.enum(['success', 'failure', 'always']) })
export type Edge = z.infer<typeof edge>

/** What a launch will do. It holds no secret, and the same request on the same estate gives an equal plan. */
export const plan = z.object({
  title: z.string(),
  /** For the confirmation, where the title already names the cluster or the hosts: "Restart HDFS". */
  intent: z.string().optional(),
  /** The whole plan runs in check and diff mode. */
  check: z.boolean().optional(),
  clusterId: id.nullable(),
  /** In an order that a serial run could follow. */
  steps: z.array(step),
  edges: z.array(edge),
  warnings: z.array(z.string()),
  /** The run that this one goes on from, and how its unfinished steps have changed. */
  resumes: z.object({ runId: id, differences: z.array(z.string()) }).optional(),
  /** Duplicates that a step is expected to create. They are routed at launch, as their originals. */
  arrivals: z.array(z.object({ name: z.string(), originalId: id })).optional(),
  /** How the hosts came to be in their buckets. */
  routing: z
    .object({
      variable: z.string().nullable(),
      hosts: z.array(hostRoute),
      /** It comes from the cluster's settings, and lists all the hosts that the cluster had or expected at launch. */
      ofCluster: z.boolean().optional(),
    })
    .optional(),
})
export type Plan = z.infer<typeof plan>

export function newStep(fields: Pick<Step, 'id' | 'title' | 'type'> & Partial<Step>): Step {
  return {
    fold: null,
    hosts: [],
    hostsAtMost: false,
    timeoutSeconds: null,
    onFailure: 'halt',
    needs: 'all',
    details: [],
    buckets: [],
    split: 'ask',
    ...fields,
  }
}

/** Every instance group that the plan's playbooks may run on. */
export function instanceGroupsOf({ steps }: Plan): string[] {
  const names = steps
    .filter(runsAnsible)
    .flatMap(({ buckets }) => (buckets.length === 0 ? LOCAL : buckets.flatMap((each) => each.instanceGroups)))
  return [...new Set(names)]
}

export function runsAnsible({ type }: Step): boolean {
  return type === 'ansible' || type === 'reboot'
}

/** Edges that run the steps one after another. */
export function chain(steps: readonly Step[]): Edge[] {
  return steps.slice(1).map((next, index) => ({ from: steps[index]!.id, to: next.id, when: 'success' }))
}
