import { randomBytes, randomUUID } from 'node:crypto'
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { messageOf, Refusal, toResult } from '../../shared/problem.ts'
import { KEY_BYTES } from './sealer.ts'

export const KEY_FILE = 'key.json'
export const DATABASE_FILE = 'windlass.db'

export interface Key {
  bytes: Buffer
  location: 'keychain' | 'file'
}

/** The key file holds either the key itself or the name under which the keychain holds it. */
const keyRecord = z.union([z.object({ key: z.hex().length(KEY_BYTES * 2) }), z.object({ keychainAccount: z.string() })])
type KeyRecord = z.infer<typeof keyRecord>

async function keychainEntry(account: string): Promise<import('@napi-rs/keyring').AsyncEntry> {
  const { AsyncEntry } = await import('@napi-rs/keyring')
  // Unpinned, Linux falls back to the kernel's keyring, which forgets at the next boot.
  return new AsyncEntry('Windlass', account, { linux: { store: 'secret-service' } })
}

async function keyFromKeychain(account: string): Promise<string> {
  const found = await toResult(async () => (await keychainEntry(account)).getPassword())
  if (found.ok && found.value) return found.value
  const cause = found.ok ? `it has no Windlass entry named ${account}` : found.error.message
  throw new Refusal(
    'unavailable',
    `The encryption key is kept in the system keychain, which did not give it (${cause}). Unlock the keychain, or start Windlass in the desktop session that has it.`,
  )
}

async function keepNewKey(key: string): Promise<KeyRecord> {
  const keychainAccount = randomUUID()
  const entry =
    process.env.WINDLASS_KEY_STORE === 'file' ? undefined : await keychainEntry(keychainAccount).catch(() => undefined)
  if (!entry) return { key }
  await entry.setPassword(key).catch((error: unknown) => {
    throw new Refusal(
      'unavailable',
      `The system keychain did not take the encryption key (${messageOf(error)}). Unlock it, or set WINDLASS_KEY_STORE=file to keep the key in a file that only you can read.`,
    )
  })
  return { keychainAccount }
}

export async function keepKey(dataDir: string, key: Buffer): Promise<void> {
  const path = join(dataDir, KEY_FILE)
  const record = await keepNewKey(key.toString('hex'))
  writeFileSync(`${path}.new`, JSON.stringify(record), { mode: 0o600, flush: true })
  renameSync(`${path}.new`, path)
}

function readKeyFile(path: string): KeyRecord {
  try {
    return keyRecord.parse(JSON.parse(readFileSync(path, 'utf8')))
  } catch {
    throw new Refusal(
      'unavailable',
      `${path} is missing or damaged, and the database cannot be read without it. Put it back, or restore a backup.`,
    )
  }
}

/** A key is made only for a directory with no database: a second key would make the stored secrets unreadable. */
export async function loadKey(dataDir: string): Promise<Key> {
  const path = join(dataDir, KEY_FILE)
  if (!existsSync(path) && !existsSync(join(dataDir, DATABASE_FILE))) await keepKey(dataDir, randomBytes(KEY_BYTES))
  const record = readKeyFile(path)
  if ('key' in record) return { bytes: Buffer.from(record.key, 'hex'), location: 'file' }
  return { bytes: Buffer.from(await keyFromKeychain(record.keychainAccount), 'hex'), location: 'keychain' }
}
