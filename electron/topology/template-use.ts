import { eq } from 'drizzle-orm'
import { Refusal } from '../../shared/problem.ts'
import { counted, listed } from '../../shared/words.ts'
import { templates } from '../store/schema/templates.ts'
import type { Store } from '../store/store.ts'

export function refuseIfTemplatesUse(store: Store, column: 'bundleId' | 'clusterId', id: number): void {
  const users = store.db.select({ name: templates.name }).from(templates).where(eq(templates[column], id)).all()
  if (users.length === 0) return
  const names = listed(users.map(({ name }) => name))
  throw new Refusal(
    'conflict',
    `It is used by ${counted(users.length, 'template')}: ${names}. Change or delete those first.`,
  )
}
