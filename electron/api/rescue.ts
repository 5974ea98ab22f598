import { backupMethods } from '../../shared/contract/backups.ts'
import { stageRestore } from '../store/backup/stage-restore.ts'
import { takeOwnership } from '../store/ownership.ts'

/** `backups.restore` for a data directory that cannot be opened. False if another process owns it. */
export async function restoreUnopened(dataDir: string, input: unknown): Promise<boolean> {
  const { path, passphrase } = backupMethods['backups.restore'].input.parse(input)
  const release = takeOwnership(dataDir)
  if (!release) return false
  await stageRestore(dataDir, path, passphrase).finally(release)
  return true
}
