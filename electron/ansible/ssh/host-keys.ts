import { execa } from 'execa'
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { LOCAL } from '../../../shared/nodes.ts'
import type { Store } from '../../store/store.ts'
import { closeMasters } from './masters.ts'

export interface OfferedKey {
  /** As `known_hosts` spells the host: `name` or `[name]:port`. */
  name: string
  type: string
  fingerprint: string
  key: string
}

/**
 * The keys that Windlass has recorded. The operator's own file is read, and never written. Each instance group has a
 * file of its own, since one address may be another machine in each zone.
 */
export function knownHostsFile(store: Store, instanceGroup = LOCAL): string {
  const folder = join(store.dataDir, 'host-keys')
  mkdirSync(folder, { recursive: true })
  return join(folder, `${instanceGroup}.keys`)
}

/** The last key in a login's log, which is that of the farthest machine reached. */
export function lastOfferedKey(keyLog: string): OfferedKey | undefined {
  if (!existsSync(keyLog)) return undefined
  const [name, type, fingerprint, key] = readFileSync(keyLog, 'utf8').trim().split('\n').at(-1)!.split(' ')
  return name && type && fingerprint && key ? { name, type, fingerprint, key } : undefined
}

export async function replaceHostKey(
  store: Store,
  { name, type, key }: OfferedKey,
  instanceGroup?: string,
): Promise<void> {
  const file = knownHostsFile(store, instanceGroup)
  if (existsSync(file)) await execa('ssh-keygen', ['-R', name, '-f', file])
  rmSync(`${file}.old`, { force: true })
  appendFileSync(file, `${name} ${type} ${key}\n`, { mode: 0o600 })
  await closeMasters(store)
}
