import { z } from 'zod'
import { id } from './model.ts'
import { formValues } from './parameters.ts'

export const actionRequest = z.strictObject({
  kind: z.literal('action'),
  /** The object that offers the action: its owner, or a host for a host action. */
  objectId: id,
  action: z.string(),
  form: formValues.optional(),
  verbose: z.boolean().default(false),
})
export type ActionRequest = z.infer<typeof actionRequest>

/** What to run. Each `kind` has one planner. */
export const launchRequest = z.discriminatedUnion('kind', [actionRequest])
export type LaunchRequest = z.infer<typeof launchRequest>
