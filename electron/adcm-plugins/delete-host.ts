import { z } from 'zod'
import { deleteHosts } from '../topology/hosts.ts'
import { plugin } from './plugin.ts'
import { requireOwner } from './targets.ts'

export const deleteHost = plugin(z.strictObject({}), (call) => {
  deleteHosts(call.store, [requireOwner(call, 'host').id])
  call.ownerDeleted()
  return { changed: true }
})
