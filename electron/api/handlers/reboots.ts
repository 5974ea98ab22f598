import type { rebootMethods } from '../../../shared/contract/reboots.ts'
import { getJob } from '../../runs/history.ts'
import { rebootsOf } from '../../runs/reboot/ledger.ts'
import type { Handlers } from '../handler.ts'

export const rebootHandlers: Handlers<typeof rebootMethods> = {
  'reboots.hosts': ({ jobId }, { store }) => rebootsOf(store, getJob(store, jobId).id),
}
