import type { z } from 'zod'
import { Refusal } from '../../shared/problem.ts'
import type { Mapping, Value } from '../../shared/value.ts'
import type { Mask } from '../ansible/masking.ts'
import type { Action } from '../bundles/adcm/model.ts'
import type { Store } from '../store/store.ts'
import type { TopologyObject } from '../topology/objects.ts'

/** What the console knows of a running job. Nothing that a playbook says about itself is trusted. */
export interface PluginJob {
  store: Store
  /** Given in a check, where `store` is a throwaway copy. */
  realStore?: Store
  runId: number
  jobId: number
  action: Pick<Action, 'displayName' | 'mappingRules'>
  /** The object whose prototype defines the action, as it was when the job started. */
  owner: TopologyObject
  /** The host of a host action. */
  targetHostId: number | null
  /** From `revisionMark`, when the job started. */
  startMark: number
  /** Called inside the transaction that deletes the owner. */
  ownerDeleted: () => void
}

export interface PluginCall extends PluginJob {
  /** The inventory host that the task runs for. */
  host: string | null
  mask: Mask
  /** Masks further texts for the rest of the job. */
  addSecrets: (secrets: string[]) => void
}

/** The result of the task. */
export type PluginResult = Mapping & { changed: boolean }

/** Writes only to the store, so that a transaction can undo all of it. */
export type Plugin = (call: PluginCall, args: Value) => PluginResult

export function plugin<Args>(schema: z.ZodType<Args>, apply: (call: PluginCall, args: Args) => PluginResult): Plugin {
  return (call, args) => {
    const parsed = schema.safeParse(args, {
      error: ({ input }) => (input === undefined ? 'It is required.' : undefined),
    })
    if (parsed.success) return apply(call, parsed.data)
    const problems = parsed.error.issues.map(({ path, message }) => ({ field: path.join('.') || undefined, message }))
    throw new Refusal('invalid', 'The arguments are not valid.', problems)
  }
}
