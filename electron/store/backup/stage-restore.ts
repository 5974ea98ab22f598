import Database from 'better-sqlite3'
import { globSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { extract } from 'tar'
import { messageOf, Refusal } from '../../../shared/problem.ts'
import { DATABASE_FILE, keepKey } from '../key.ts'
import { refuseNewerFormat } from '../migrate.ts'
import { PENDING } from './finish-restore.ts'
import { COPIED, keyInManifest, MANIFEST_FILE, SNAPSHOT } from './manifest.ts'

const UNPACKING = 'unpacking-'

function checkDatabase(path: string): void {
  const sqlite = new Database(path, { fileMustExist: true })
  try {
    refuseNewerFormat(sqlite)
    const verdict = sqlite.pragma('quick_check', { simple: true }) as string
    if (verdict !== 'ok') throw new Error(verdict)
  } finally {
    sqlite.close()
  }
}

async function unpack(file: string, folder: string, passphrase: string): Promise<Buffer> {
  const filter = (path: string): boolean => [SNAPSHOT, ...COPIED].includes(path.split('/')[0]!)
  try {
    await extract({ file, cwd: folder, strict: true, preserveOwner: false, filter })
    const key = await keyInManifest(readFileSync(join(folder, SNAPSHOT, MANIFEST_FILE), 'utf8'), passphrase)
    checkDatabase(join(folder, SNAPSHOT, DATABASE_FILE))
    return key
  } catch (error) {
    if (error instanceof Refusal || (error as NodeJS.ErrnoException).code === 'ENOSPC') throw error
    throw new Refusal('invalid', `${file} is not a whole Windlass backup. Nothing was changed.`, [
      { message: messageOf(error) },
    ])
  }
}

/** What a crash left of a backup that was being unpacked. */
export function clearUnpacked(dataDir: string): void {
  for (const name of globSync(`${UNPACKING}*`, { cwd: dataDir })) rmSync(join(dataDir, name), { recursive: true })
}

/** Unpacks and checks a backup beside the data. It takes the data's place when the directory is next opened. */
export async function stageRestore(dataDir: string, file: string, passphrase: string): Promise<void> {
  const folder = mkdtempSync(join(dataDir, UNPACKING))
  try {
    await keepKey(folder, await unpack(file, folder, passphrase))
    renameSync(join(folder, SNAPSHOT, DATABASE_FILE), join(folder, DATABASE_FILE))
    rmSync(join(folder, SNAPSHOT), { recursive: true })
    // What the backup lacks must still displace what is there, or old logs would pass for those of new runs.
    for (const name of COPIED) mkdirSync(join(folder, name), { recursive: true })
    renameSync(folder, join(dataDir, PENDING))
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
