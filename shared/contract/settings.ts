import { z } from 'zod'

const installation = z.object({
  /** Its `ansible-playbook`. */
  path: z.string(),
  version: z.string().nullable(),
  python: z.string().nullable(),
  /** Why it cannot be used. */
  problem: z.string().nullable(),
})
export type Installation = z.infer<typeof installation>

export const settingsMethods = {}
