import { GROUP_RULES } from '../../shared/host-groups.ts'
import { counted } from '../../shared/words.ts'
import type { HostGroupRow } from '../store/schema/topology.ts'
import type { Store } from '../store/store.ts'
import { changeMembers, type MembershipChange } from '../topology/host-groups/members.ts'
import type { Change } from './script.ts'

export function groupLabel({ type, name }: Pick<HostGroupRow, 'type' | 'name'>): string {
  return `${GROUP_RULES[type].noun} ${name}`
}

function movement(count: number, [verb, past]: [string, string], group: HostGroupRow): Change[] {
  const [hosts, label] = [counted(count, 'host'), groupLabel(group)]
  const planned = `${hosts} ${count === 1 ? `${verb}s` : verb} the ${label}`
  return count === 0 ? [] : [{ planned, done: `${hosts} ${past} the ${label}` }]
}

export function applyMembership(store: Store, wanted: readonly MembershipChange[]): Change[] {
  return changeMembers(store, wanted).flatMap(({ added, removed }, index) => [
    ...movement(removed, ['leave', 'left'], wanted[index]!.group),
    ...movement(added, ['join', 'joined'], wanted[index]!.group),
  ])
}
