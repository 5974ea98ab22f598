import { z } from 'zod'
import { id } from './model.ts'
import { givenVaultPasswords } from './vault.ts'

export const LONGEST_REBOOT_SECONDS = 7 * 24 * 3600

const seconds = z.int().min(1).max(LONGEST_REBOOT_SECONDS)

export const rebootSettings = z.strictObject({
  /** For each batch, from its start until its last host is back. */
  timeoutSeconds: seconds.default(600),
  /** Null reboots all hosts at once. */
  batchSize: z.int().min(1).nullable().default(null),
  /** No further batch starts once more hosts than this have failed. */
  maxFailures: z.int().min(0).default(0),
  /** A shell command that must succeed on each host that is back. */
  healthCommand: z.string().trim().min(1).max(10_000).nullable().default(null),
  /** How long a failing health command is tried again. */
  healthSeconds: seconds.default(60),
})
export type RebootSettings = z.infer<typeof rebootSettings>

export const DEFAULT_REBOOT_SETTINGS = rebootSettings.parse({})

export const rebootRequest = rebootSettings.extend({
  kind: z.literal('reboot'),
  /** In the order in which they are rebooted. */
  hostIds: z.array(id).min(1),
  vaultPasswords: givenVaultPasswords.optional(),
})
export type RebootRequest = z.infer<typeof rebootRequest>

export const rebootPhase = z.enum(['queued', 'going-down', 'down', 'checking', 'back', 'failed', 'unhealthy'])
export type RebootPhase = z.infer<typeof rebootPhase>

export const hostReboot = z.object({
  hostId: id,
  host: z.string(),
  /** From 1. */
  batch: z.int(),
  phase: rebootPhase,
  /** What went wrong. */
  trouble: z.string().nullable(),
  /** This and the deadline are null until its batch starts. */
  startedAt: z.number().nullable(),
  deadline: z.number().nullable(),
  endedAt: z.number().nullable(),
})
export type HostReboot = z.infer<typeof hostReboot>
