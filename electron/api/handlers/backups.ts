import type { backupMethods } from '../../../shared/contract/backups.ts'
import { Refusal } from '../../../shared/problem.ts'
import { LOG_DAYS_SETTING, pruneLogs } from '../../runs/logs/prune.ts'
import { readSetting, writeSetting } from '../../store/settings.ts'
import type { Handlers } from '../handler.ts'

export const backupHandlers: Handlers<typeof backupMethods> = {
  async 'backups.create'({ path, passphrase }, { store }) {
    const { createBackup } = await import('../../store/backup/create.ts')
    return { bytes: await createBackup(store, path, passphrase) }
  },
  async 'backups.restore'({ path, passphrase }, { store, call, reopen }) {
    const { total } = await call('runs.list', { statuses: ['queued', 'running'], limit: 1 })
    if (total > 0) throw new Refusal('conflict', 'A run is under way. Wait for it to end, or cancel it.')
    const { stageRestore } = await import('../../store/backup/stage-restore.ts')
    await stageRestore(store.dataDir, path, passphrase)
    reopen()
    return {}
  },
  'logs.retention': (_, { store }) => ({ days: readSetting<number>(store, LOG_DAYS_SETTING) ?? null }),
  async 'logs.setRetention'({ days }, { store }) {
    writeSetting(store, LOG_DAYS_SETTING, days ?? undefined)
    return { pruned: await pruneLogs(store) }
  },
}
