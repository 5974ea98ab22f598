import { randomBytes } from 'node:crypto'
import { z } from 'zod'
import { Refusal } from '../../../shared/problem.ts'
import { SCRYPT_COST, stretch } from '../../platform/scrypt.ts'
import { createSealer } from '../sealer.ts'

export const MANIFEST_FILE = 'windlass-backup.json'
/** The folder of an archive that holds the manifest and the copy of the database. */
export const SNAPSHOT = 'snapshot'
/** The folders that a backup takes from the data directory as they are. */
export const COPIED = ['bundles', 'logs', 'host-keys']

const manifest = z.object({ salt: z.hex(), cost: z.int().max(2 ** 20), sealedKey: z.base64() })

/** The manifest holds the encryption key, sealed with the passphrase. */
export async function writeManifest(key: Buffer, passphrase: string): Promise<string> {
  const salt = randomBytes(16).toString('hex')
  const sealedKey = createSealer(await stretch(passphrase, salt, SCRYPT_COST))
    .seal(key.toString('hex'))
    .toString('base64')
  return JSON.stringify({ salt, cost: SCRYPT_COST, sealedKey })
}

export async function keyInManifest(text: string, passphrase: string): Promise<Buffer> {
  const { salt, cost, sealedKey } = manifest.parse(JSON.parse(text))
  const sealer = createSealer(await stretch(passphrase, salt, cost))
  try {
    return Buffer.from(sealer.unseal<string>(Buffer.from(sealedKey, 'base64')), 'hex')
  } catch {
    throw new Refusal('invalid', 'That is not the passphrase of this backup. Nothing was changed.')
  }
}
