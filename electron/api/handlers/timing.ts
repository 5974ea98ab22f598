import type { timingMethods } from '../../../shared/contract/timing.ts'
import { expectedEnd, usualDurations } from '../../runs/estimate.ts'
import { getRun, planOf, stepsOf } from '../../runs/history.ts'
import { slowestTasks } from '../../runs/logs/slowest-tasks.ts'
import type { Handlers } from '../handler.ts'

export const timingHandlers: Handlers<typeof timingMethods> = {
  'runs.estimate'({ runId }, { store, runner: { liveness } }) {
    const usual = usualDurations(store, getRun(store, liveness, runId))
    return {
      endsAt:
        usual.size === 0 ? null : expectedEnd(planOf(store, runId), stepsOf(store, liveness, runId), usual, Date.now()),
    }
  },
  'runs.slowestTasks': ({ runId }, { store }) => slowestTasks(store, runId),
}
