import { and, eq, gt, isNotNull, isNull, lte, ne, or } from 'drizzle-orm'
import { hash, randomBytes } from 'node:crypto'
import type { TokenSummary } from '../../shared/contract/access.ts'
import { Refusal } from '../../shared/problem.ts'
import { operators, tokens, type OperatorRow } from '../store/schema/access.ts'
import type { Store } from '../store/store.ts'

const HOUR_MS = 3_600_000

// A token is random and long, so a fast hash keeps it as safe as a slow one would.
function hashOf(token: string): string {
  return hash('sha256', token)
}

/** A null name makes the token of a login; null hours one that never expires. */
export function issueToken(store: Store, operatorId: number, name: string | null, hours: number | null): string {
  const token = `wl_${randomBytes(32).toString('base64url')}`
  const now = Date.now()
  store.db
    .delete(tokens)
    .where(and(isNull(tokens.name), lte(tokens.expiresAt, now)))
    .run()
  store.db
    .insert(tokens)
    .values({ operatorId, name, hash: hashOf(token), createdAt: now, expiresAt: hours && now + hours * HOUR_MS })
    .run()
  return token
}

export function holderOf(store: Store, token: string): OperatorRow | undefined {
  return store.db
    .select()
    .from(tokens)
    .innerJoin(operators, eq(operators.id, tokens.operatorId))
    .where(and(eq(tokens.hash, hashOf(token)), or(isNull(tokens.expiresAt), gt(tokens.expiresAt, Date.now()))))
    .get()?.operators
}

export function listApiTokens(store: Store, operatorId: number): TokenSummary[] {
  const rows = store.db
    .select()
    .from(tokens)
    .where(and(eq(tokens.operatorId, operatorId), isNotNull(tokens.name)))
    .all()
  return rows.map((row) => ({ ...row, name: row.name! }))
}

export function revokeApiToken(store: Store, operatorId: number, tokenId: number): void {
  const { changes } = store.db
    .delete(tokens)
    .where(and(eq(tokens.id, tokenId), eq(tokens.operatorId, operatorId)))
    .run()
  if (changes === 0) throw new Refusal('not-found', `You have no token ${tokenId}.`)
}

export function endLogin(store: Store, token: string): void {
  store.db
    .delete(tokens)
    .where(and(eq(tokens.hash, hashOf(token)), isNull(tokens.name)))
    .run()
}

export function endOtherLogins(store: Store, operatorId: number, keptToken = ''): void {
  store.db
    .delete(tokens)
    .where(and(eq(tokens.operatorId, operatorId), isNull(tokens.name), ne(tokens.hash, hashOf(keptToken))))
    .run()
}
