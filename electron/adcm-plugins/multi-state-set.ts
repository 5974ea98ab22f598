import { changeState } from '../topology/objects.ts'
import { filledText } from './arguments.ts'
import { plugin } from './plugin.ts'
import { findTarget, target } from './targets.ts'

export const multiStateSet = plugin(target.safeExtend({ state: filledText }), (call, { state, ...given }) => {
  changeState(call.store, findTarget(call, given).id, { set: [state] })
  return { changed: true, state }
})
