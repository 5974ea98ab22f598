import { eq, sql } from 'drizzle-orm'
import { LOCAL } from '../../../shared/nodes.ts'
import { Refusal, refuseIfAny } from '../../../shared/problem.ts'
import { listed } from '../../../shared/words.ts'
import { instanceGroupNodes, instanceGroups } from '../../store/schema/nodes.ts'
import { rowsOf } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import { nodesNamed, readNodes, type StoredNode } from './nodes.ts'

export type StoredGroup = typeof instanceGroups.$inferSelect & { nodes: StoredNode[] }

export interface GroupChanges {
  nodes?: string[]
  maxJobs?: number | null
  maxForks?: number | null
}

/** By name, without `local`. */
export function readInstanceGroups(store: Store): Map<string, StoredGroup> {
  const groups = store.db.select().from(instanceGroups).orderBy(instanceGroups.name).all()
  const members = Map.groupBy(store.db.select().from(instanceGroupNodes).all(), ({ groupId }) => groupId)
  const nodes = new Map(readNodes(store).map((node) => [node.id, node]))
  const nodesOf = (id: number): StoredNode[] => (members.get(id) ?? []).map(({ nodeId }) => nodes.get(nodeId)!)
  return new Map(groups.map((group) => [group.name, { ...group, nodes: nodesOf(group.id) }]))
}

/** Refuses with every name that is unknown. */
export function requireInstanceGroups(store: Store, names: readonly string[]): void {
  const known = readInstanceGroups(store)
  const unknown = [...new Set(names)].filter((name) => name !== LOCAL && !known.has(name)).map((name) => `“${name}”`)
  refuseIfAny(
    unknown.map((name) => ({
      message: `There is no instance group ${name}.`,
      remedy: 'Create it, or correct the value that names it.',
    })),
    `Unknown instance ${unknown.length === 1 ? 'group' : 'groups'}: ${listed(unknown, 50)}.`,
  )
}

function storedGroup(store: Store, name: string): StoredGroup {
  if (name === LOCAL) throw new Refusal('invalid', `${LOCAL} is built in. Its limits are those of runs, in Settings.`)
  const group = readInstanceGroups(store).get(name)
  if (!group) throw new Refusal('not-found', `There is no instance group “${name}”.`)
  return group
}

export function changeInstanceGroup(store: Store, name: string, { nodes, maxJobs, maxForks }: GroupChanges): void {
  store.transaction(() => {
    const { id } = storedGroup(store, name)
    store.db.update(instanceGroups).set({ name, maxJobs, maxForks }).where(eq(instanceGroups.id, id)).run()
    if (!nodes) return
    const nodeIds = nodesNamed(store, nodes).map((node) => node.id)
    store.db.delete(instanceGroupNodes).where(eq(instanceGroupNodes.groupId, id)).run()
    store.db.run(sql`insert into ${instanceGroupNodes} (group_id, node_id) select ${id}, value from ${rowsOf(nodeIds)}`)
  })
}

export function createInstanceGroup(store: Store, name: string, changes: GroupChanges = {}): void {
  if (name === LOCAL || readInstanceGroups(store).has(name))
    throw new Refusal('conflict', `There is already an instance group “${name}”.`)
  store.transaction(() => {
    store.db.insert(instanceGroups).values({ name }).run()
    changeInstanceGroup(store, name, changes)
  })
}

export function deleteInstanceGroup(store: Store, name: string): void {
  store.db
    .delete(instanceGroups)
    .where(eq(instanceGroups.id, storedGroup(store, name).id))
    .run()
}

/** Makes these the only groups of a node, creating those that do not exist. */
export function setGroupsOfNode(store: Store, nodeName: string, names: readonly string[]): void {
  const groups = readInstanceGroups(store)
  for (const name of new Set([...groups.keys(), ...names])) {
    const others = (groups.get(name)?.nodes ?? []).map((node) => node.name).filter((other) => other !== nodeName)
    const save = groups.has(name) || name === LOCAL ? changeInstanceGroup : createInstanceGroup
    save(store, name, { nodes: names.includes(name) ? [...others, nodeName] : others })
  }
}
