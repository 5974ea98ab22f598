import { eq } from 'drizzle-orm'
import type { OperatorSummary, Role } from '../../shared/contract/access.ts'
import { Refusal } from '../../shared/problem.ts'
import { operators, type OperatorRow } from '../store/schema/access.ts'
import type { Store } from '../store/store.ts'
import { grantedGroups, setGrants } from './grants.ts'
import { hashPassword, passwordMatches } from './passwords.ts'
import { endOtherLogins } from './tokens.ts'

interface OperatorFields {
  role: Role
  password: string
  instanceGroups: string[]
}

export function hasOperators(store: Store): boolean {
  return store.db.select({ id: operators.id }).from(operators).limit(1).get() !== undefined
}

export function findOperator(store: Store, name: string | null): OperatorRow | undefined {
  return name === null ? undefined : store.db.select().from(operators).where(eq(operators.name, name)).get()
}

export function listOperators(store: Store): OperatorSummary[] {
  const rows = store.db.select().from(operators).orderBy(operators.name).all()
  return rows.map(({ id, name, role }) => ({ id, name, role, instanceGroups: grantedGroups(store, id) }))
}

export async function checkPassword(store: Store, name: string, password: string): Promise<OperatorRow> {
  const operator = findOperator(store, name)
  if ((await passwordMatches(password, operator?.passwordHash)) && operator) return operator
  throw new Refusal('forbidden', 'The name or the password is wrong.')
}

/** Nobody could manage the operators of a console that had some, but no admin. */
function keepingAnAdmin<T>(store: Store, change: () => T): T {
  return store.transaction(() => {
    const result = change()
    const roles = store.db.selectDistinct({ role: operators.role }).from(operators).all()
    if (roles.length === 0 || roles.some(({ role }) => role === 'admin')) return result
    throw new Refusal(
      'conflict',
      'That would leave the console with operators but no admin. Make someone an admin first.',
    )
  })
}

export async function addOperator(
  store: Store,
  { name, role, password, instanceGroups }: OperatorFields & { name: string },
): Promise<number> {
  const passwordHash = await hashPassword(password)
  return keepingAnAdmin(store, () => {
    if (findOperator(store, name)) throw new Refusal('conflict', `There is already an operator named ${name}.`)
    const { id } = store.db.insert(operators).values({ name, role, passwordHash }).returning().get()
    setGrants(store, id, instanceGroups)
    return id
  })
}

function getOperator(store: Store, id: number): OperatorRow {
  const operator = store.db.select().from(operators).where(eq(operators.id, id)).get()
  if (!operator) throw new Refusal('not-found', `There is no operator ${id}.`)
  return operator
}

/** A new password ends the operator's logins, except the one that makes the change. */
export async function updateOperator(
  store: Store,
  id: number,
  changes: Partial<OperatorFields>,
  callerToken: string | undefined,
): Promise<void> {
  const newHash = changes.password && (await hashPassword(changes.password))
  keepingAnAdmin(store, () => {
    const { role, passwordHash } = getOperator(store, id)
    store.db
      .update(operators)
      .set({ role: changes.role ?? role, passwordHash: newHash || passwordHash })
      .where(eq(operators.id, id))
      .run()
    if (newHash) endOtherLogins(store, id, callerToken)
    if (changes.instanceGroups) setGrants(store, id, changes.instanceGroups)
  })
}

export function removeOperator(store: Store, id: number): void {
  keepingAnAdmin(store, () =>
    store.db
      .delete(operators)
      .where(eq(operators.id, getOperator(store, id).id))
      .run(),
  )
}
