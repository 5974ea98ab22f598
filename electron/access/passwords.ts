import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto'

const COST = 2 ** 17
const HASH_BYTES = 32

function derive(password: string, salt: string, cost: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const options = { N: cost, maxmem: 256 * 8 * cost }
    scrypt(password.normalize(), salt, HASH_BYTES, options, (error, hash) => (error ? reject(error) : resolve(hash)))
  })
}

/** `cost:salt:hash`. The cost is kept, so that raising it later leaves stored passwords valid. */
export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString('hex')
  return [COST, salt, (await derive(password, salt, COST)).toString('hex')].join(':')
}

/** Without a stored hash it takes just as long, so the delay does not tell which names exist. */
export async function passwordMatches(password: string, stored: string | undefined): Promise<boolean> {
  const [cost = COST, salt = '', hash] = stored?.split(':') ?? []
  const derived = await derive(password, salt, Number(cost))
  return hash !== undefined && timingSafeEqual(derived, Buffer.from(hash, 'hex'))
}
