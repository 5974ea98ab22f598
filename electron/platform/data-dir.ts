import { homedir } from 'node:os'
import { join, resolve } from 'node:path'

/** The data directory: the given one, else `WINDLASS_DATA`, else the platform's place for application data. */
export function chooseDataDir(given?: string): string {
  const applicationData =
    process.platform === 'darwin'
      ? join(homedir(), 'Library/Application Support')
      : process.env.XDG_DATA_HOME || join(homedir(), '.local/share')
  return resolve(given || process.env.WINDLASS_DATA || join(applicationData, 'windlass'))
}
