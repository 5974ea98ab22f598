import { eq } from 'drizzle-orm'
import type { Connection, ConnectionChanges } from '../../../shared/connection.ts'
import type { NodeHealth } from '../../../shared/nodes.ts'
import { Refusal } from '../../../shared/problem.ts'
import { listed } from '../../../shared/words.ts'
import { executionNodes } from '../../store/schema/nodes.ts'
import type { Store } from '../../store/store.ts'
import { changed } from '../connections.ts'

export type StoredNode = typeof executionNodes.$inferSelect

export interface NodeChanges {
  enabled?: boolean
  capacityAdjustment?: number
  connection?: ConnectionChanges
}

const MIB = 2 ** 20
const FORKS_PER_CPU = 4
const RESERVED_MEMORY = 2048 * MIB
const MEMORY_PER_FORK = 100 * MIB

export function readNodes(store: Store): StoredNode[] {
  return store.db.select().from(executionNodes).orderBy(executionNodes.name).all()
}

export function nodesNamed(store: Store, names: readonly string[]): StoredNode[] {
  const found = readNodes(store).filter(({ name }) => names.includes(name))
  const missing = names.filter((name) => !found.some((node) => node.name === name))
  if (missing.length > 0) throw new Refusal('not-found', `There is no execution node named ${listed(missing)}.`)
  return found
}

export function connectionOfNode(store: Store, { sealed }: StoredNode): Connection {
  return store.unseal(sealed)
}

export function changeNode(store: Store, name: string, { enabled, capacityAdjustment, connection }: NodeChanges): void {
  const node = nodesNamed(store, [name])[0]!
  const sealed = store.seal(changed(connectionOfNode(store, node), connection ?? {}))
  store.db
    .update(executionNodes)
    .set({ enabled, capacityAdjustment, sealed })
    .where(eq(executionNodes.id, node.id))
    .run()
}

export function addNode(store: Store, name: string, changes: NodeChanges): void {
  if (readNodes(store).some((node) => node.name === name))
    throw new Refusal('conflict', `There is already an execution node named ${name}.`)
  store.transaction(() => {
    store.db
      .insert(executionNodes)
      .values({ name, sealed: store.seal({}) })
      .run()
    changeNode(store, name, changes)
  })
}

export function removeNode(store: Store, name: string): void {
  store.db
    .delete(executionNodes)
    .where(eq(executionNodes.id, nodesNamed(store, [name])[0]!.id))
    .run()
}

/** What a finding leaves out about the machine stays as it was. */
export function recordHealth(
  store: Store,
  nodeId: number,
  finding: Pick<NodeHealth, 'problem'> & Partial<NodeHealth>,
): void {
  const where = eq(executionNodes.id, nodeId)
  const machine = store.db.select().from(executionNodes).where(where).get()?.health?.machine ?? null
  const health = { checkedAt: Date.now(), refusedKey: null, machine, ...finding }
  store.db.update(executionNodes).set({ health }).where(where).run()
}

export function isHealthy({ health }: Pick<StoredNode, 'health'>): boolean {
  return health?.problem === null
}

/** In forks, by AWX's rule. */
export function capacityOf({ enabled, health, capacityAdjustment }: Omit<StoredNode, 'sealed'>): number {
  if (!enabled || !health?.machine) return 0
  const { cpus, memoryBytes } = health.machine
  const byCpu = FORKS_PER_CPU * cpus
  const byMemory = Math.max(1, Math.floor((memoryBytes - RESERVED_MEMORY) / MEMORY_PER_FORK))
  return Math.floor(Math.min(byCpu, byMemory) + Math.abs(byCpu - byMemory) * capacityAdjustment)
}
