import { eq } from 'drizzle-orm'
import { randomBytes } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import type { Cause, TriggerFields } from '../../shared/contract/triggers.ts'
import { Refusal } from '../../shared/problem.ts'
import type { Target } from '../../shared/target.ts'
import { operatorIdOf } from '../access/owners.ts'
import { checkTarget } from '../planning/workflows/targets.ts'
import { triggers } from '../store/schema/triggers.ts'
import type { Store } from '../store/store.ts'
import { getTrigger } from './stored.ts'
import { firstTime } from './timetable.ts'

// Whoever changes a trigger becomes its owner, so that nobody can put work under another's permissions.

function newSecret(): string {
  return randomBytes(32).toString('hex')
}

function requireFreeName(store: Store, name: string): void {
  if (store.db.select().from(triggers).where(eq(triggers.name, name)).get())
    throw new Refusal('conflict', `There is already a trigger named ${name}.`)
}

function sealTarget(store: Store, { kind }: Cause, target: Target): Buffer {
  if (kind === 'callback' && target.request.kind !== 'template')
    throw new Refusal('invalid', 'A provisioning callback can launch only a job template.')
  checkTarget(store, target.request)
  return store.seal(target)
}

function nextAtOf(cause: Cause, enabled: boolean): number | null {
  const first = cause.kind === 'schedule' ? firstTime(cause, Date.now()) : null
  return enabled ? first : null
}

export function createTrigger(
  store: Store,
  { name, enabled = true, cause, target, secret: given }: TriggerFields & { secret?: string },
  operator: string | null,
): { id: number; secret: string | null } {
  requireFreeName(store, name)
  const secret = cause.kind === 'schedule' ? null : (given ?? newSecret())
  const row = {
    name,
    enabled,
    cause,
    ownerId: operatorIdOf(store, operator),
    target: sealTarget(store, cause, target),
    secret: secret === null ? null : store.seal(secret),
    nextAt: nextAtOf(cause, enabled),
  }
  return { id: store.db.insert(triggers).values(row).returning().get().id, secret }
}

export function updateTrigger(
  store: Store,
  triggerId: number,
  changes: Partial<TriggerFields>,
  operator: string | null,
): void {
  const before = getTrigger(store, triggerId)
  const { name = before.name, enabled = before.enabled, cause = before.cause, target } = changes
  if (cause.kind !== before.cause.kind)
    throw new Refusal('invalid', `${before.name} is a ${before.cause.kind}, and cannot become a ${cause.kind}.`)
  if (name !== before.name) requireFreeName(store, name)
  // A time that is due stays due, or an edit would erase it from the record.
  const keepsTimes = enabled === before.enabled && isDeepStrictEqual(cause, before.cause)
  const row = {
    name,
    enabled,
    cause,
    ownerId: operatorIdOf(store, operator),
    target: target ? sealTarget(store, cause, target) : before.target,
    nextAt: keepsTimes ? before.nextAt : nextAtOf(cause, enabled),
  }
  store.db.update(triggers).set(row).where(eq(triggers.id, triggerId)).run()
}

export function renewSecret(store: Store, triggerId: number, operator: string | null): string {
  if (getTrigger(store, triggerId).secret === null) throw new Refusal('invalid', 'A schedule has no secret.')
  const secret = newSecret()
  const row = { secret: store.seal(secret), ownerId: operatorIdOf(store, operator) }
  store.db.update(triggers).set(row).where(eq(triggers.id, triggerId)).run()
  return secret
}

export function deleteTrigger(store: Store, triggerId: number): void {
  const { id } = getTrigger(store, triggerId)
  store.db.delete(triggers).where(eq(triggers.id, id)).run()
}
