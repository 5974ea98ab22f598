import { eq } from 'drizzle-orm'
import { LOCAL } from '../../shared/nodes.ts'
import { Refusal } from '../../shared/problem.ts'
import { grants } from '../store/schema/access.ts'
import { instanceGroups } from '../store/schema/nodes.ts'
import type { Store } from '../store/store.ts'

export function grantedGroups(store: Store, operatorId: number): string[] {
  const rows = store.db
    .select({ name: instanceGroups.name })
    .from(grants)
    .leftJoin(instanceGroups, eq(instanceGroups.id, grants.groupId))
    .where(eq(grants.operatorId, operatorId))
    .all()
  return rows.map(({ name }) => name ?? LOCAL).sort()
}

export function setGrants(store: Store, operatorId: number, names: readonly string[]): void {
  const groups = store.db.select().from(instanceGroups).all()
  const ids = new Map<string, number | null>([[LOCAL, null], ...groups.map(({ name, id }) => [name, id] as const)])
  store.db.delete(grants).where(eq(grants.operatorId, operatorId)).run()
  for (const name of new Set(names)) {
    if (!ids.has(name)) throw new Refusal('not-found', `There is no instance group named ${name}.`)
    store.db
      .insert(grants)
      .values({ operatorId, groupId: ids.get(name) })
      .run()
  }
}
