import { inArray } from 'drizzle-orm'
import type { attentionMethods } from '../../../shared/contract/attention.ts'
import { dismissRun, isOutstanding } from '../../runs/attention.ts'
import { getRun, latestRuns } from '../../runs/history.ts'
import { runs } from '../../store/schema/runs.ts'
import { estateAttention } from '../../topology/attention.ts'
import type { Handlers } from '../handler.ts'

export const attentionHandlers: Handlers<typeof attentionMethods> = {
  'attention.runs': ({ limit }, { store, runner }) => ({
    failed: latestRuns(store, runner.liveness, isOutstanding, limit),
    active: latestRuns(store, runner.liveness, inArray(runs.status, ['queued', 'running']), limit),
  }),
  'attention.estate': ({ limit }, { store }) => estateAttention(store, limit),
  'attention.dismiss'({ runId }, { store, runner }) {
    dismissRun(store, getRun(store, runner.liveness, runId).id)
    return {}
  },
}
