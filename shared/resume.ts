import { z } from 'zod'
import { id } from './model.ts'
import type { Step } from './plan.ts'
import type { RunStatus } from './status.ts'
import { givenVaultPasswords } from './vault.ts'

/** Goes on with a run that did not succeed, as a new run of the same kind. */
export const resumeRequest = z.strictObject({
  kind: z.literal('resume'),
  runId: id,
  /** Unfinished steps of that run, each by its id or title, to pass over. */
  skip: z
    .array(z.strictObject({ step: z.string(), reason: z.string().trim().min(1, 'Say why.').max(1000) }))
    .max(2000)
    .optional(),
  /** Leaves out the hosts that got to the end of a step which failed on others. */
  failedHosts: z.boolean().optional(),
  vaultPasswords: givenVaultPasswords.optional(),
})
export type ResumeRequest = z.infer<typeof resumeRequest>

export const resumableStatuses: RunStatus[] = ['failed', 'cancelled', 'interrupted']

/** "Kept from run 4", or "Skipped" with the operator's reason. */
export function describeSettled({ runId, skipReason }: NonNullable<Step['settled']>): string {
  return skipReason === undefined ? `Kept from run ${runId}` : `Skipped: ${skipReason}`
}
