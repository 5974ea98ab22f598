import { z } from 'zod'
import { launchRequest } from '../launch.ts'
import { id } from '../model.ts'
import { plan } from '../plan.ts'
import { run, runLimits, stepProgress } from '../run.ts'
import { runStatus } from '../status.ts'
import { command, nothing, query } from './method.ts'
import { questionMethods } from './questions.ts'

const oneRun = z.strictObject({ runId: id })
/** Allows a step whose hosts lie in several instance groups to become one job in each. */
const split = z.boolean().optional()
/** Runs the whole plan in check and diff mode. */
const check = z.boolean().optional()

export const runMethods = {
  ...questionMethods,
  'runs.preview': query({
    about: 'Plan a launch without changing anything',
    input: z.strictObject({ request: launchRequest, split, check }),
    output: z.object({ plan, fingerprint: z.string(), reach: z.string() }),
  }),
  'runs.launch': command({
    about: "Plan and start a run; given a preview's fingerprint, refuse if the plan has changed since",
    input: z.strictObject({ request: launchRequest, fingerprint: z.string().optional(), split, check }),
    output: z.object({ runId: id }),
  }),
  'runs.list': query({
    about: 'A page of runs, newest first',
    follows: 'run',
    input: z.strictObject({
      clusterId: id.optional(),
      objectId: id.optional(),
      statuses: z.array(runStatus).optional(),
      /** A part of the title. */
      search: z.string().optional(),
      offset: z.int().min(0).default(0),
      limit: z.int().min(1).max(1000).default(100),
    }),
    output: z.object({ runs: z.array(run), total: z.int() }),
  }),
  'runs.get': query({ about: 'The status of a run', follows: 'run', input: oneRun, output: run }),
  'runs.plan': query({ about: 'The plan of a run, which never changes', input: oneRun, output: plan }),
  'runs.steps': query({
    about: "The status and jobs of a run's steps; a step that is not listed is queued",
    follows: 'run',
    input: oneRun,
    output: z.array(stepProgress),
  }),
  'runs.cancel': command({
    about: 'Ask a run to stop; it is cancelled once its processes are gone',
    input: oneRun,
    output: nothing,
  }),
  'runs.wait': query({ about: 'Wait until a run has ended', input: oneRun, output: run }),
  'runs.limits': query({
    about: 'How many jobs and forks all runs may use at a time',
    input: nothing,
    output: runLimits,
  }),
  'runs.setLimits': command({
    about: 'Change how many jobs and forks all runs may use at a time',
    access: 'admin',
    input: runLimits,
    output: runLimits,
  }),
}
