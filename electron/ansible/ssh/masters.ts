import { execa } from 'execa'
import { mkdtempSync, readdirSync, renameSync, rmSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Store } from '../../store/store.ts'

const CLOSED_AT_ONCE = 16

/** By data directory, so that the throwaway copy of a store shares its connections. */
const folders = new Map<string, string>()

/** An owner-only folder for sockets. Their paths may be about 100 bytes long, which rules out the data directory. */
export function socketFolder(store: Store): string {
  const known = folders.get(store.dataDir)
  if (known && existsSync(known)) return known
  const folder = mkdtempSync('/tmp/windlass-ssh-')
  folders.set(store.dataDir, folder)
  return folder
}

/** Holds the SSH masters that jobs share, and what jobs have learnt about the hosts behind them. */
export function mastersFolder(sockets: string): string {
  return join(sockets, 'masters')
}

/** An open master skips the login and the host key check, so none may outlive a change to either. Running tasks go on. */
export async function closeMasters(store: Store): Promise<void> {
  const folder = folders.get(store.dataDir)
  if (!folder || !existsSync(mastersFolder(folder))) return
  const closing = mkdtempSync(join(folder, 'old-'))
  renameSync(mastersFolder(folder), closing)
  const sockets = readdirSync(closing, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isSocket())
    .values()
  const closeNext = async (): Promise<void> => {
    for (const { parentPath, name } of sockets) {
      const args = ['-F', 'none', '-S', join(parentPath, name), '-O', 'stop', 'master']
      await execa('ssh', args, { reject: false, timeout: 5000 })
    }
  }
  await Promise.all(Array.from({ length: CLOSED_AT_ONCE }, closeNext))
  rmSync(closing, { recursive: true, force: true })
}

/** For when the console quits, after its jobs have ended. */
export async function closeSsh(store: Store): Promise<void> {
  await closeMasters(store)
  const folder = folders.get(store.dataDir)
  if (folder) rmSync(folder, { recursive: true, force: true })
  folders.delete(store.dataDir)
}
