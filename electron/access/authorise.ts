import { role, type Role } from '../../shared/contract/access.ts'
import { Refusal } from '../../shared/problem.ts'
import type { OperatorRow } from '../store/schema/access.ts'
import type { Store } from '../store/store.ts'
import { grantedGroups } from './grants.ts'
import { findOperator, hasOperators } from './operators.ts'

/** Refuses unless the console has a single user, or the operator has the role. Returns the operator, if there is one. */
export function requireRole(store: Store, name: string | null, least: Role): OperatorRow | undefined {
  if (!hasOperators(store)) return undefined
  const operator = findOperator(store, name)
  if (!operator)
    throw new Refusal(
      'forbidden',
      'This console needs a login. In a terminal, set WINDLASS_TOKEN; see "windlass login --help".',
    )
  if (role.options.indexOf(operator.role) >= role.options.indexOf(least)) return operator
  throw new Refusal(
    'forbidden',
    `That needs the ${least} role, and ${operator.name} has the ${operator.role} role. Ask an admin.`,
  )
}

/** For launching on instance groups, or attaching them to something that will. Names every group that is denied. */
export function requireUse(store: Store, name: string | null, instanceGroups: Iterable<string>): void {
  const operator = requireRole(store, name, 'operator')
  if (!operator || operator.role === 'admin') return
  const denied = [...new Set(instanceGroups).difference(new Set(grantedGroups(store, operator.id)))]
  if (denied.length === 0) return
  throw new Refusal(
    'forbidden',
    `${operator.name} may not use the instance ${denied.length === 1 ? 'group' : 'groups'} ${denied.join(', ')}. An admin can allow it in Settings.`,
  )
}
