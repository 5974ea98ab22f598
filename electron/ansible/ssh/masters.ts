import { execa } from 'execa'
import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { createSocketFolder, socketFoldersOf } from '../../platform/socket-folders.ts'
import type { Store } from '../../store/store.ts'

const CLOSED_AT_ONCE = 16

/** By data directory, so that the throwaway copy of a store shares its connections. */
const folders = new Map<string, string>()

export function socketFolder(store: Store): string {
  const known = folders.get(store.dataDir)
  if (known && existsSync(known)) return known
  const folder = createSocketFolder(store.dataDir)
  folders.set(store.dataDir, folder)
  return folder
}

/** Holds the SSH masters that jobs share, and what jobs have learnt about the hosts behind them. */
export function mastersFolder(sockets: string): string {
  return join(sockets, 'masters')
}

async function stopMasters(folder: string): Promise<void> {
  const sockets = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isSocket())
    .values()
  const closeNext = async (): Promise<void> => {
    for (const { parentPath, name } of sockets) {
      const args = ['-F', 'none', '-S', join(parentPath, name), '-O', 'stop', 'master']
      await execa('ssh', args, { reject: false, timeout: 5000 })
    }
  }
  await Promise.all(Array.from({ length: CLOSED_AT_ONCE }, closeNext))
}

async function stopMastersAndRemove(folder: string): Promise<void> {
  await stopMasters(folder)
  rmSync(folder, { recursive: true, force: true })
}

/** Later tasks connect anew. The folder stays, since a job that is opening a master would fail without it. */
export async function renewMasters(store: Store): Promise<void> {
  const folder = mastersFolder(socketFolder(store))
  if (existsSync(folder)) await stopMasters(folder)
}

/** An open master skips the login and the host key check, so none may outlive a change to either. Running tasks go on. */
export async function closeMasters(store: Store): Promise<void> {
  const sockets = folders.get(store.dataDir)
  if (!sockets || !existsSync(mastersFolder(sockets))) return
  await renewMasters(store)
  const notes = readdirSync(mastersFolder(sockets), { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  )
  for (const { parentPath, name } of notes) rmSync(join(parentPath, name), { force: true })
}

/** For a new owner of the data directory, before it opens sockets of its own. */
export async function clearLeftSockets(dataDir: string): Promise<void> {
  await Promise.all(socketFoldersOf(dataDir).map(stopMastersAndRemove))
}

/** For when the console quits, after its jobs have ended. */
export async function closeSsh(store: Store): Promise<void> {
  await closeMasters(store)
  const folder = folders.get(store.dataDir)
  if (folder) rmSync(folder, { recursive: true, force: true })
  folders.delete(store.dataDir)
}
