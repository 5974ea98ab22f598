import { changeState } from '../topology/objects.ts'
import { filledText } from './arguments.ts'
import { plugin } from './plugin.ts'
import { findLookupTarget, findTarget, lookupTarget, target } from './targets.ts'

export const setState = plugin(target.safeExtend({ state: filledText }), (call, { state, ...given }) => {
  changeState(call.store, findTarget(call, given).id, { state })
  return { changed: true, state }
})

export const stateLookup = plugin(lookupTarget.extend({ state: filledText }), (call, { state, ...given }) => {
  changeState(call.store, findLookupTarget(call, given).id, { state })
  return { changed: true, value: state }
})
