import type { logMethods } from '../../../shared/contract/logs.ts'
import { hasEnded } from '../../../shared/status.ts'
import { getJob } from '../../runs/history.ts'
import { findRows } from '../../runs/logs/find-rows.ts'
import { countRows, logFilesOf, type LogFiles } from '../../runs/logs/log-index.ts'
import { pickRows, readRows, saveLog } from '../../runs/logs/log-reader.ts'
import { failuresOf, firstFailureOf, hostsWith, matrixOf, spansOf, tasksOf } from '../../runs/logs/task-results.ts'
import type { Store } from '../../store/store.ts'
import type { Handlers } from '../handler.ts'

function filesOf(store: Store, jobId: number): LogFiles {
  return logFilesOf(store.dataDir, getJob(store, jobId))
}

export const logHandlers: Handlers<typeof logMethods> = {
  'logs.info': ({ jobId }, { store }) => ({
    rowCount: countRows(filesOf(store, jobId)),
    status: getJob(store, jobId).status,
    firstFailure: firstFailureOf(store, jobId),
  }),
  'logs.read'({ jobId, from, limit }, { store }) {
    const files = filesOf(store, jobId)
    const rows = readRows(files, from, from + limit)
    const next = from + rows.length
    return { rows, next, finished: hasEnded(getJob(store, jobId).status) && next >= countRows(files) }
  },
  'logs.pick': ({ jobId, rows }, { store }) => pickRows(filesOf(store, jobId), rows),
  'logs.search': ({ jobId, ...search }, { store }) => findRows({ files: filesOf(store, jobId), ...search }),
  'logs.filter': (filter, { store }) => spansOf(store, filter),
  'logs.tasks': ({ jobId }, { store }) => tasksOf(store, jobId),
  'logs.hosts': (filter, { store }) => hostsWith(store, filter),
  'logs.matrix': (page, { store }) => matrixOf(store, page),
  'logs.failures': ({ runId }, { store }) => failuresOf(store, runId),
  async 'logs.save'({ jobId, path }, { store }) {
    await saveLog(filesOf(store, jobId), path)
    return {}
  },
}
