import { z } from 'zod'
import { id } from './model.ts'
import { formValues } from './parameters.ts'

export const upgradeAddress = z.strictObject({
  /** A cluster or provider. */
  objectId: id,
  /** The new bundle. */
  bundleId: id,
  /** The upgrade's place in that bundle's list, since several may share a name. */
  index: z.int().min(0),
})
export type UpgradeAddress = z.infer<typeof upgradeAddress>

export const upgradeRequest = upgradeAddress.extend({
  kind: z.literal('upgrade'),
  form: formValues.optional(),
  verbose: z.boolean().default(false),
})
export type UpgradeRequest = z.infer<typeof upgradeRequest>

/** What a change of bundle does to one thing. */
export const upgradeEffect = z.object({
  /** The object or host group. Hosts that fare alike share one effect. */
  subject: z.string(),
  part: z.enum(['object', 'mapping', 'group', 'value']),
  /** The path of a value. */
  path: z.string().nullable(),
  fate: z.enum(['kept', 'added', 'new-default', 'invalid', 'reset', 'removed']),
  /** Something that an operator set or made goes away. */
  lost: z.boolean(),
  /** As text, with secrets masked. Null where there is nothing. */
  before: z.string().nullable(),
  after: z.string().nullable(),
  message: z.string(),
})
export type UpgradeEffect = z.infer<typeof upgradeEffect>

const FATES: Record<UpgradeEffect['fate'], string> = {
  kept: 'Kept',
  added: 'New',
  'new-default': 'New default',
  invalid: 'To correct',
  reset: 'Reset',
  removed: 'Removed',
}

export function describeFate({ fate, lost }: UpgradeEffect): string {
  return lost ? 'Lost' : FATES[fate]
}

export function describePart({ part, path }: UpgradeEffect): string {
  return path ?? { object: '', mapping: 'mapping', group: 'members', value: '' }[part]
}
