import { z } from 'zod'
import { id } from './model.ts'
import { givenVaultPasswords } from './vault.ts'

const names = z.array(z.string()).optional()
/** Seconds to wait after each restart. */
const rollingInterval = z.int().min(0).optional()

/** One line of a TDP plan. A null host means all the operation's hosts. */
export const planRow = z.object({ operation: z.string(), host: z.string().nullable(), extraVars: names })
export type PlanRow = z.infer<typeof planRow>

const dagSelection = z.strictObject({
  type: z.literal('dag'),
  sources: names,
  targets: names,
  hosts: names,
  filter: z.string().max(1000).optional(),
  filterType: z.enum(['glob', 'regex']).optional(),
  restart: z.boolean().optional(),
  stop: z.boolean().optional(),
  reverse: z.boolean().optional(),
  rollingInterval,
})
export type DagSelection = z.infer<typeof dagSelection>

const opsSelection = z.strictObject({
  type: z.literal('ops'),
  operations: z.array(z.string()),
  hosts: names,
  extraVars: names,
  rollingInterval,
})
export type OpsSelection = z.infer<typeof opsSelection>

/** What a TDP plan is made of. */
export const selection = z.discriminatedUnion('type', [
  dagSelection,
  opsSelection,
  /** With `first`, the rows after that many stay due. */
  z.strictObject({ type: z.literal('reconfigure'), rollingInterval, first: z.int().positive().optional() }),
  /** The cluster's latest run, unless one is named. */
  z.strictObject({ type: z.literal('resume'), runId: id.optional() }),
  z.strictObject({ type: z.literal('text'), text: z.string().max(5_000_000) }),
])
export type Selection = z.infer<typeof selection>

export const operationsRequest = z.strictObject({
  kind: z.literal('operations'),
  clusterId: id,
  selection,
  /** One process at a time, as tdp-lib runs. */
  serial: z.boolean().optional(),
  /** Restart all the hosts of a row at once, rather than one after another. */
  restartTogether: z.boolean().optional(),
  vaultPasswords: givenVaultPasswords.optional(),
})
export type OperationsRequest = z.infer<typeof operationsRequest>
