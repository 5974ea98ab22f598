import { z } from 'zod'
import { Refusal } from '../../shared/problem.ts'
import { deleteServices } from '../topology/services.ts'
import { filledText } from './arguments.ts'
import { plugin } from './plugin.ts'
import { findTarget, requireOwner } from './targets.ts'

export const deleteService = plugin(z.strictObject({ service: filledText.nullish() }), (call, { service }) => {
  const isOwn = requireOwner(call, 'cluster', 'service').type === 'service'
  if (isOwn && service) throw new Refusal('invalid', 'A service can delete only itself. Leave out "service".')
  if (!isOwn && !service) throw new Refusal('invalid', 'Say which service is meant with "service".')
  deleteServices(call.store, [findTarget(call, { type: 'service', service_name: service }).id])
  if (isOwn) call.ownerDeleted()
  return { changed: true }
})
