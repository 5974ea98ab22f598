import { z } from 'zod'
import { Refusal } from '../../shared/problem.ts'
import { endMaintenanceChange } from '../topology/maintenance-change.ts'
import { flag } from './arguments.ts'
import { plugin, type PluginCall } from './plugin.ts'

const holderType = z.enum(['host', 'service', 'component'])

function contextId({ owner, targetHostId }: PluginCall, type: z.infer<typeof holderType>): number | null {
  if (type === owner.type) return owner.id
  if (type === 'host') return targetHostId
  return owner.type === 'component' ? owner.parentId : null
}

export const changeMaintenanceMode = plugin(
  z.strictObject({ type: holderType, value: flag }),
  (call, { type, value }) => {
    const objectId = contextId(call, type)
    if (objectId === null) throw new Refusal('invalid', `This action does not run on a ${type}.`)
    if (!endMaintenanceChange(call.store, objectId, value ? 'on' : 'off'))
      throw new Refusal('conflict', `The maintenance mode of the ${type} can be set only while it is "changing".`)
    return { changed: true }
  },
)
