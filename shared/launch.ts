import { z } from 'zod'
import { commandRequest, factsRequest } from './ad-hoc.ts'
import { id, mappingDelta } from './model.ts'
import { formValues } from './parameters.ts'
import { pluginChoice, pluginsRequest } from './plugins.ts'
import { resumeRequest } from './resume.ts'
import { rebootRequest } from './reboot.ts'
import { operationsRequest } from './tdp.ts'
import { relaunchRequest, templateRequest } from './template.ts'
import { workflowRequest } from './workflow.ts'
import { upgradeRequest } from './upgrades.ts'

export const actionAddress = z.strictObject({
  /** The object that offers the action: its owner, or a host for a host action. */
  objectId: id,
  action: z.string(),
  /** Needed only where several owners offer a host action of that name. */
  ownerId: id.optional(),
  /** One of the object's action host groups, to launch on. */
  groupId: id.optional(),
})
export type ActionAddress = z.infer<typeof actionAddress>

export const actionRequest = actionAddress.extend({
  kind: z.literal('action'),
  form: formValues.optional(),
  /** For an action with `hc_acl`: how the mapping is to change. */
  mapping: mappingDelta.optional(),
  verbose: z.boolean().default(false),
  /** A non-blocking run locks nothing, and waits for no other run's machines. */
  blocking: z.boolean().default(true),
  ...pluginChoice,
})
export type ActionRequest = z.infer<typeof actionRequest>

/** What to run. Each `kind` has one planner. */
export const launchRequest = z.discriminatedUnion('kind', [
  actionRequest,
  templateRequest,
  relaunchRequest,
  resumeRequest,
  workflowRequest,
  operationsRequest.extend(pluginChoice),
  pluginsRequest,
  rebootRequest,
  upgradeRequest,
  commandRequest,
  factsRequest,
])
export type LaunchRequest = z.infer<typeof launchRequest>
