import { z } from 'zod'
import { id } from './model.ts'
import { jobStatus, runStatus } from './status.ts'

/** Milliseconds since the epoch. */
const moment = z.number()

export const run = z.object({
  id,
  kind: z.string(),
  title: z.string(),
  /** It ran in check mode, so it is no history to resume or to estimate from. */
  check: z.boolean(),
  status: runStatus,
  clusterId: id.nullable(),
  clusterName: z.string().nullable(),
  objectId: id.nullable(),
  operator: z.string().nullable(),
  /** The run that this one goes on from, and the one that goes on from this. */
  resumeOf: id.nullable(),
  resumedAs: id.nullable(),
  createdAt: moment,
  startedAt: moment.nullable(),
  endedAt: moment.nullable(),
  stepCount: z.int(),
  stepsEnded: z.int(),
  /** Steps whose playbook matched no host. A run that has any is no plain success. */
  stepsWithoutHosts: z.int(),
  /** Why the run did not succeed. */
  reason: z.string().nullable(),
  /** What the run's end changed, or left for the operator to do. */
  notes: z.array(z.string()),
  /** Asked to stop, while its processes are not gone yet. */
  cancelling: z.boolean(),
  /** Set while none of its steps can start, such as "a free job slot". */
  waitingFor: z.string().nullable(),
})
export type Run = z.infer<typeof run>

/** One step on one instance group. It has a log, and for a workflow's node a run of its own. */
const job = z.object({
  id,
  instanceGroup: z.string(),
  node: z.string().nullable(),
  childRunId: id.nullable(),
  status: jobStatus,
})

export const stepProgress = z.object({
  stepId: z.string(),
  status: jobStatus,
  startedAt: moment.nullable(),
  endedAt: moment.nullable(),
  /** Why the step did not succeed. */
  reason: z.string().nullable(),
  /** Set while a step whose turn has come cannot start. */
  waitingFor: z.string().nullable(),
  /** Empty for a step that never started, and for a noop. */
  jobs: z.array(job),
})
export type StepProgress = z.infer<typeof stepProgress>

/** Shared by all runs. */
export const runLimits = z.strictObject({
  /** Processes at a time. Internal scripts, sleeps and noops do not count. */
  jobs: z.int().min(1).max(500),
  /** Hosts that those processes work on at a time. */
  forks: z.int().min(1).max(5000),
})
export type RunLimits = z.infer<typeof runLimits>
