import { z } from 'zod'
import { launchRequest } from './launch.ts'

/** A launch that is kept for later, by a workflow's node or a trigger. It may hold passwords, so no reply has it. */
export const target = z.strictObject({ request: launchRequest, split: z.boolean().optional() })
export type Target = z.infer<typeof target>
export type TargetInput = z.input<typeof target>

export const displayName = z
  .string()
  .trim()
  .min(1, 'Give it a name.')
  .max(200)
  .regex(/^\P{Cc}*$/u, 'Keep it on one line.')
