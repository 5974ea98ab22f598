import { Refusal } from '../../shared/problem.ts'
import { changeState } from '../topology/objects.ts'
import { filledText, flag } from './arguments.ts'
import { plugin } from './plugin.ts'
import { findTarget, target } from './targets.ts'

export const multiStateUnset = plugin(
  target.safeExtend({ state: filledText, missing_ok: flag.default(false) }),
  (call, { state, missing_ok, ...given }) => {
    const { id, name } = findTarget(call, given)
    if (!changeState(call.store, id, { unset: [state] }) && !missing_ok)
      throw new Refusal('not-found', `${name} has no multi-state "${state}". Set "missing_ok" to allow that.`)
    return { changed: true, state }
  },
)
