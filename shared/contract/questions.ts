import { z } from 'zod'
import { id } from '../model.ts'
import { command, nothing, query } from './method.ts'

/** What a `pause` asks. The prompt is empty if it only waits to be confirmed. */
export const pause = z.object({ task: z.string(), prompt: z.string(), hidden: z.boolean() })
export type Pause = z.infer<typeof pause>

const question = pause.extend({ id: z.string(), step: z.string() })
export type Question = z.infer<typeof question>

export const questionMethods = {
  'questions.list': query({
    about: 'The pauses of a run that wait for an answer',
    follows: 'run',
    input: z.strictObject({ runId: id }),
    output: z.array(question),
  }),
  'questions.answer': command({
    about: 'Let a paused job continue',
    input: z.strictObject({ questionId: z.string(), answer: z.string().max(10_000).default('') }),
    output: nothing,
  }),
  'questions.decline': command({
    about: 'Stop a paused job, which then has failed',
    input: z.strictObject({ questionId: z.string() }),
    output: nothing,
  }),
}
