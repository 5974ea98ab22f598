import { z } from 'zod'

export const vaultId = z.string().regex(/^[\w.-]{1,100}$/, 'Use letters, digits, "_", "-" and ".".')

/** Passwords by vault id, as an import or a launch request carries them. An empty one means "go on without it". */
export const givenVaultPasswords = z.record(vaultId, z.string().max(10_000))
export type GivenVaultPasswords = z.infer<typeof givenVaultPasswords>

/** The `field` of a problem with one vault's password. */
export const VAULT_FIELD = 'vaultPasswords.'
