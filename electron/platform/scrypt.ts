import { scrypt } from 'node:crypto'

export const SCRYPT_COST = 2 ** 17

/** 32 bytes from something that a person chose. */
export function stretch(secret: string, salt: string, cost: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const options = { N: cost, maxmem: 256 * 8 * cost }
    scrypt(secret.normalize(), salt, 32, options, (error, bytes) => (error ? reject(error) : resolve(bytes)))
  })
}
