interface Holder {
  vaultPasswords?: unknown
  plugins?: Holder
}

/** A request or a state, less the vault passwords that were given for one launch. The plugins' state may ride in another's. */
export function withoutAskedPasswords(document: unknown): unknown {
  if (typeof document !== 'object' || document === null) return document
  const { vaultPasswords, plugins } = document as Holder
  return {
    ...document,
    ...(vaultPasswords !== undefined && { vaultPasswords: {} }),
    ...(plugins && { plugins: withoutAskedPasswords(plugins) }),
  }
}
