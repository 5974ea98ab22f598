import { z } from 'zod'
import { VAULT_ID } from './vault-names.ts'

export const vaultId = z.string().regex(VAULT_ID, 'Use letters, digits, "_", "-" and ".".')

/** Passwords by vault id, as an import or a launch request carries them. An empty one means "go on without it". */
export const givenVaultPasswords = z.record(vaultId, z.string().max(10_000))
export type GivenVaultPasswords = z.infer<typeof givenVaultPasswords>
