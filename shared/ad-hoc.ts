import { z } from 'zod'
import { id } from './model.ts'
import { givenVaultPasswords } from './vault.ts'

const onHosts = { hostIds: z.array(id).min(1), vaultPasswords: givenVaultPasswords.optional() }

export const commandRequest = z.strictObject({
  kind: z.literal('command'),
  ...onHosts,
  /** Given to `/bin/sh` exactly as it is. */
  command: z
    .string()
    .max(20_000)
    .regex(/\S/, 'Type a command.')
    .refine((text) => !text.includes('\0'), 'A command cannot hold a NUL character.'),
  become: z.boolean().default(false),
})
export type CommandRequest = z.infer<typeof commandRequest>

export const factsRequest = z.strictObject({ kind: z.literal('facts'), ...onHosts })
export type FactsRequest = z.infer<typeof factsRequest>
