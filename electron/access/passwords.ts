import { randomBytes, timingSafeEqual } from 'node:crypto'
import { SCRYPT_COST, stretch } from '../platform/scrypt.ts'

/** `cost:salt:hash`. The cost is kept, so that raising it later leaves stored passwords valid. */
export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString('hex')
  return [SCRYPT_COST, salt, (await stretch(password, salt, SCRYPT_COST)).toString('hex')].join(':')
}

/** Without a stored hash it takes just as long, so the delay does not tell which names exist. */
export async function passwordMatches(password: string, stored: string | undefined): Promise<boolean> {
  const [cost = SCRYPT_COST, salt = '', hash] = stored?.split(':') ?? []
  const derived = await stretch(password, salt, Number(cost))
  return hash !== undefined && timingSafeEqual(derived, Buffer.from(hash, 'hex'))
}
