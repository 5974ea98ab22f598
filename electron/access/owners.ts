import { eq } from 'drizzle-orm'
import { Refusal } from '../../shared/problem.ts'
import { operators } from '../store/schema/access.ts'
import type { Store } from '../store/store.ts'
import { findOperator, hasOperators } from './operators.ts'

/** Null while the console has a single user. */
export function operatorIdOf(store: Store, name: string | null): number | null {
  return findOperator(store, name)?.id ?? null
}

function requireOperator(store: Store, id: number | null, otherwise: string): string | null {
  if (!hasOperators(store)) return null
  const found = id === null ? undefined : store.db.select().from(operators).where(eq(operators.id, id)).get()
  if (!found) throw new Refusal('forbidden', otherwise)
  return found.name
}

/** The operator whose permissions bound a workflow or trigger. */
export function requireOwner(store: Store, { name, ownerId }: { name: string; ownerId: number | null }): string | null {
  return requireOperator(
    store,
    ownerId,
    `“${name}” has no owner: it was made before there were operators, or its owner was removed. Save it again to become its owner.`,
  )
}

export function requireLauncher(store: Store, operatorId: number | null): string | null {
  return requireOperator(store, operatorId, 'Whoever launched the workflow is not an operator now. Launch it again.')
}
