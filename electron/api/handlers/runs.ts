import type { runMethods } from '../../../shared/contract/runs.ts'
import { getRun, listRuns, planOf, stepsOf } from '../../runs/history.ts'
import { readLimits } from '../../runs/limits.ts'
import type { Handlers } from '../handler.ts'
import { questionHandlers } from './questions.ts'

export const runHandlers: Handlers<typeof runMethods> = {
  ...questionHandlers,
  'runs.preview': ({ request, ...choices }, { runner }) => runner.preview(request, choices),
  'runs.launch': async ({ request, ...options }, { runner, operator }) => ({
    runId: await runner.launch(request, { ...options, operator }),
  }),
  'runs.list': (filter, { store, runner }) => listRuns(store, runner.liveness, filter),
  'runs.get': ({ runId }, { store, runner }) => getRun(store, runner.liveness, runId),
  'runs.plan': ({ runId }, { store }) => planOf(store, runId),
  'runs.steps': ({ runId }, { store, runner }) => stepsOf(store, runner.liveness, runId),
  'runs.cancel'({ runId }, { store, runner }) {
    runner.cancel(getRun(store, runner.liveness, runId).id)
    return {}
  },
  async 'runs.wait'({ runId }, { store, runner }) {
    await runner.ended(runId)
    return getRun(store, runner.liveness, runId)
  },
  'runs.limits': (_, { store }) => readLimits(store),
  'runs.setLimits'(limits, { runner }) {
    runner.setLimits(limits)
    return limits
  },
}
