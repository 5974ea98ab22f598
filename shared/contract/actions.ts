import { z } from 'zod'
import { concern } from '../concerns.ts'
import { actionAddress } from '../launch.ts'
import { id, mappingDelta, objectRef } from '../model.ts'
import { formDescription } from '../parameters.ts'
import { violation } from './mapping.ts'
import { query } from './method.ts'

const actionSummary = z.object({
  name: z.string(),
  displayName: z.string(),
  description: z.string(),
  /** The object whose prototype defines it. For a host action that is not the host. */
  owner: objectRef,
  bundleId: id,
  /** A text to confirm before launch. */
  disclaimer: z.string().nullable(),
  /** Its `hc_acl`: the changes to the mapping that a launch may bring. */
  mappingRules: z.array(z.object({ service: z.string(), component: z.string(), action: z.enum(['add', 'remove']) })),
  /** Why it cannot be launched now. A `cause` is in maintenance mode. */
  obstacles: z.array(z.object({ reason: z.string(), concern: concern.optional(), cause: objectRef.optional() })),
})
export type ActionSummary = z.infer<typeof actionSummary>

const reservedPurpose = z.enum(['maintenance-on', 'maintenance-off', 'delete'])
export type ReservedPurpose = z.infer<typeof reservedPurpose>

export const actionMethods = {
  'actions.list': query({
    about: 'The actions that an object, or one of its action host groups, offers in its present state',
    input: actionAddress.pick({ objectId: true, groupId: true }),
    output: z.array(actionSummary),
  }),
  'actions.reserved': query({
    about: "The bundle's action that takes the place of a plain change to an object, if there is one",
    input: z.strictObject({ objectId: id, purpose: reservedPurpose }),
    output: actionSummary.nullable(),
  }),
  'actions.form': query({ about: 'The launch form of an action', input: actionAddress, output: formDescription }),
  'actions.checkMapping': query({
    about: 'List what stands against launching an action with a change to the mapping',
    input: actionAddress.extend({ mapping: mappingDelta }),
    output: z.array(violation),
  }),
}
