import { z } from 'zod'
import { id } from '../model.ts'
import { query } from './method.ts'

const slowTask = z.object({ stepId: z.string(), jobId: id, name: z.string(), row: z.int(), milliseconds: z.number() })
export type SlowTask = z.infer<typeof slowTask>

const oneRun = z.strictObject({ runId: id })

export const timingMethods = {
  'runs.estimate': query({
    about: 'When a run should end, judging by earlier runs; null without enough of them',
    follows: 'run',
    input: oneRun,
    output: z.object({ endsAt: z.number().nullable() }),
  }),
  'runs.slowestTasks': query({
    about: 'The tasks of a run that took longest',
    follows: 'run',
    input: oneRun,
    output: z.array(slowTask),
  }),
}
