import { and, eq, type SQL } from 'drizzle-orm'
import { GROUP_RULES } from '../../../shared/host-groups.ts'
import type { HostGroupType } from '../../../shared/model.ts'
import { Refusal, refuseIfAny, type Problem } from '../../../shared/problem.ts'
import { hostGroups, type HostGroupRow, type ObjectRow } from '../../store/schema/topology.ts'
import { isAmong } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import { createOverrides } from '../config/overrides.ts'
import { getObject, type TopologyObject } from '../objects.ts'

// Nothing in this folder but by-hand.ts looks at locks, since internal scripts work under their own run's lock.

export type GroupAddress = Pick<HostGroupRow, 'ownerId' | 'type' | 'name'>
type Wording = Pick<HostGroupRow, 'name' | 'description'>

/** In order of id. */
export function readGroups(store: Store, condition: SQL | undefined): HostGroupRow[] {
  return store.db.select().from(hostGroups).where(condition).orderBy(hostGroups.id).all()
}

export function findGroup(store: Store, { ownerId, type, name }: GroupAddress): HostGroupRow | undefined {
  return readGroups(
    store,
    and(eq(hostGroups.ownerId, ownerId), eq(hostGroups.type, type), eq(hostGroups.name, name)),
  )[0]
}

export function getGroup(store: Store, id: number): HostGroupRow {
  const [group] = readGroups(store, eq(hostGroups.id, id))
  if (group) return group
  throw new Refusal('not-found', `There is no host group with id ${id}. It may have been deleted.`)
}

export function getOwnedGroup(store: Store, owner: ObjectRow, id: number, type: HostGroupType): HostGroupRow {
  const group = getGroup(store, id)
  if (group.ownerId === owner.id && group.type === type) return group
  throw new Refusal('invalid', `"${group.name}" is not among the ${GROUP_RULES[type].noun}s of ${owner.name}.`)
}

/** Why the object cannot own such a group, if it cannot. */
function ownerFault(owner: TopologyObject, type: HostGroupType): string | undefined {
  const { noun, owners } = GROUP_RULES[type]
  if (!owners.includes(owner.type)) return `A ${owner.type} cannot own ${noun}s.`
  if (!owner.prototype) return `${owner.name} has no ADCM bundle, so it cannot own ${noun}s.`
  if (type === 'config_host_group' && owner.prototype.config.length === 0) {
    return `${owner.name} has no configuration, so it cannot own ${noun}s.`
  }
  return undefined
}

function checkWording(store: Store, group: GroupAddress & Wording & { id?: number }): void {
  const { noun, longestName, longestDescription } = GROUP_RULES[group.type]
  const namesake = findGroup(store, group)
  const problems: Problem[] = []
  if (group.name.trim() === '' || group.name.length > longestName || /\p{Cc}/u.test(group.name)) {
    problems.push({ field: 'name', message: `A name is one line of 1 to ${longestName} characters.` })
  }
  if (namesake && namesake.id !== group.id) {
    problems.push({ field: 'name', message: `Another ${noun} of this owner is named "${group.name}".` })
  }
  if (group.description.length > longestDescription) {
    problems.push({ field: 'description', message: `A description has at most ${longestDescription} characters.` })
  }
  refuseIfAny(problems, `The ${noun} was not saved.`)
}

export function createGroup(store: Store, wanted: GroupAddress & Wording, author: string | null = null): HostGroupRow {
  return store.transaction(() => {
    const { ownerId, type, name, description } = wanted
    const fault = ownerFault(getObject(store, ownerId), type)
    if (fault) throw new Refusal('invalid', fault)
    checkWording(store, wanted)
    const group = store.db.insert(hostGroups).values({ ownerId, type, name, description }).returning().get()
    if (type === 'config_host_group') createOverrides(store, group, author)
    return group
  })
}

/** Returns whether anything changed. */
export function updateGroup(store: Store, group: HostGroupRow, changes: Partial<Wording>): boolean {
  const { name = group.name, description = group.description } = changes
  if (name === group.name && description === group.description) return false
  checkWording(store, { ...group, name, description })
  store.db.update(hostGroups).set({ name, description }).where(eq(hostGroups.id, group.id)).run()
  return true
}

/** Their overrides and history go with them; their hosts stay. Returns how many there were. */
export function deleteGroups(store: Store, groupIds: Iterable<number>): number {
  return store.db.delete(hostGroups).where(isAmong(hostGroups.id, groupIds)).run().changes
}
