export const VAULT_ID = /^[\w.-]{1,100}$/

/** The `field` of a problem with one vault's password. */
export const VAULT_FIELD = 'vaultPasswords.'
