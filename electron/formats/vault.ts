import { createCipheriv, createHmac, pbkdf2Sync, randomBytes, timingSafeEqual } from 'node:crypto'
import { Refusal } from '../../shared/problem.ts'

const HEADER = /^\$ANSIBLE_VAULT;1\.[12];AES256(?:;.*)?$/
const BLOCK_BYTES = 16
const MOST_REMEMBERED = 50_000

/** Ansible Vault under one password. */
export interface Vault {
  id: string
  password: string
  /** The same text always gives the same result, so only its first use pays for deriving a key. */
  encrypt: (text: string) => string
}

function keysFor(password: string, salt: Buffer): { crypt: (data: Buffer) => Buffer; sign: (data: Buffer) => Buffer } {
  const keys = pbkdf2Sync(password, salt, 10_000, 80, 'sha256')
  return {
    crypt: (data) => createCipheriv('aes-256-ctr', keys.subarray(0, 32), keys.subarray(64)).update(data),
    sign: (data) => createHmac('sha256', keys.subarray(32, 64)).update(data).digest(),
  }
}

export function isVaultText(text: string): boolean {
  return text.trimStart().startsWith('$ANSIBLE_VAULT;')
}

/** Format 1.1, or 1.2 when it carries a vault id. */
export function encryptVault(text: string, password: string, id?: string): string {
  const salt = randomBytes(32)
  const { crypt, sign } = keysFor(password, salt)
  const padding = BLOCK_BYTES - (Buffer.byteLength(text) % BLOCK_BYTES)
  const data = crypt(Buffer.concat([Buffer.from(text), Buffer.alloc(padding, padding)]))
  const body = Buffer.from([salt, sign(data), data].map((part) => part.toString('hex')).join('\n')).toString('hex')
  const header = id === undefined ? '$ANSIBLE_VAULT;1.1;AES256' : `$ANSIBLE_VAULT;1.2;AES256;${id}`
  return `${header}\n${body.replace(/.{1,80}/g, '$&\n')}`
}

export function decryptVault(vaultText: string, password: string): string {
  const [header = '', ...lines] = vaultText.trim().split(/\s*\n\s*/)
  const parts = Buffer.from(lines.join(''), 'hex').toString().split('\n')
  const [salt, signature, data] = parts.map((part) => Buffer.from(part, 'hex'))
  if (!HEADER.test(header) || !salt || signature?.length !== 32 || !data?.length) {
    throw new Refusal('invalid', 'This is not Ansible Vault text of format 1.1 or 1.2, or it is cut short.')
  }
  const { crypt, sign } = keysFor(password, salt)
  if (!timingSafeEqual(sign(data), signature)) {
    throw new Refusal('invalid', 'The vault password is wrong, or the encrypted text was altered.')
  }
  const padded = crypt(data)
  return padded.subarray(0, -padded.at(-1)!).toString()
}

export function createVault(id: string, password: string): Vault {
  // Whole results are remembered. Sharing one derived key between texts would reuse the counter mode's key stream.
  const encrypted = new Map<string, string>()
  return {
    id,
    password,
    encrypt(text) {
      if (encrypted.size >= MOST_REMEMBERED) encrypted.clear()
      if (!encrypted.has(text)) encrypted.set(text, encryptVault(text, password))
      return encrypted.get(text)!
    },
  }
}
