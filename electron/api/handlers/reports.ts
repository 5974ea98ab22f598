import type { reportMethods } from '../../../shared/contract/reports.ts'
import { getJob } from '../../runs/history.ts'
import { changesOf } from '../../runs/logs/changes.ts'
import { checksOf, getAttachment, summariseReports } from '../../runs/logs/reports.ts'
import type { Handlers } from '../handler.ts'

export const reportHandlers: Handlers<typeof reportMethods> = {
  'reports.summary': ({ jobId }, { store }) => summariseReports(store, getJob(store, jobId).id),
  'reports.checks': ({ jobId }, { store }) => checksOf(store, getJob(store, jobId).id),
  'reports.changes': ({ jobId, offset }, { store }) => changesOf(store, getJob(store, jobId).id, offset),
  'reports.attachment': ({ attachmentId }, { store }) => getAttachment(store, attachmentId),
}
