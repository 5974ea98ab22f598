import { z } from 'zod'
import { OUTDATED_CONFIG } from '../topology/concerns/outdated.ts'
import { lowerFlags, raiseFlag } from '../topology/concerns/raise.ts'
import { filledText, text } from './arguments.ts'
import { plugin, type PluginCall } from './plugin.ts'
import { findTarget, ownClusterId, target, type Target } from './targets.ts'

const flagArguments = z
  .strictObject({
    operation: z.enum(['up', 'down']),
    name: filledText.transform((name) => name.toLowerCase()).nullish(),
    msg: text.default(''),
    objects: z.array(target).optional(),
  })
  .refine(({ operation, name }) => operation === 'down' || name, { path: ['name'], message: '"up" needs it.' })

function flaggedIds(call: PluginCall, objects: Target[] | undefined): number[] {
  // Only an action in a cluster may name objects.
  if (objects) ownClusterId(call)
  return (objects?.length ? objects : [{ type: call.owner.type }]).map((given) => findTarget(call, given).id)
}

function plainReason(name: string): string {
  return name === OUTDATED_CONFIG.name ? OUTDATED_CONFIG.reason : `The flag "${name}" is raised.`
}

export const changeFlag = plugin(flagArguments, (call, { operation, name, msg, objects }) => {
  const ids = flaggedIds(call, objects)
  if (operation === 'down') return { changed: lowerFlags(call.store, ids, name ?? undefined) }
  return {
    changed: ids.map((id) => raiseFlag(call.store, id, name!, call.mask(msg) || plainReason(name!))).includes(true),
  }
})
