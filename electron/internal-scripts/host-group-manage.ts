import { eq } from 'drizzle-orm'
import { listed } from '../../shared/words.ts'
import { readHostGroupManage } from '../bundles/adcm/grammar/host-groups.ts'
import { readScriptParams } from '../bundles/adcm/rendered.ts'
import type { WantedGroup } from '../bundles/adcm/script-params.ts'
import { objects, type HostGroupRow } from '../store/schema/topology.ts'
import { setOverrides } from '../topology/config/overrides.ts'
import { createGroup, deleteGroups, findGroup, updateGroup, type GroupAddress } from '../topology/host-groups/groups.ts'
import type { MembershipChange } from '../topology/host-groups/members.ts'
import { hostsNamed } from '../topology/host-selectors.ts'
import { resolveTarget } from '../topology/object-target.ts'
import { clusterIdOf } from '../topology/objects.ts'
import { revisionNote, storableChanges } from './config-changes.ts'
import { applyMembership, groupLabel } from './membership.ts'
import type { Change, ScriptCall, ScriptOutcome } from './script.ts'

function addressOf({ store, owner }: ScriptCall, { type, name, object }: WantedGroup): GroupAddress {
  return { type, name, ownerId: resolveTarget(store, owner, object).id }
}

function groupChange(group: HostGroupRow, verb: 'create' | 'update' | 'delete'): Change {
  return { planned: `${groupLabel(group)} to ${verb}`, done: `${groupLabel(group)} ${verb}d` }
}

function ensureGroup(call: ScriptCall, wanted: WantedGroup): { group: HostGroupRow; changes: Change[] } {
  const { description } = wanted
  const address = addressOf(call, wanted)
  const found = findGroup(call.store, address)
  const group = found ?? createGroup(call.store, { ...address, description })
  if (!found) return { group, changes: [groupChange(group, 'create')] }
  return { group, changes: updateGroup(call.store, group, { description }) ? [groupChange(group, 'update')] : [] }
}

function override(call: ScriptCall, group: HostGroupRow, { parameters }: WantedGroup): Change[] {
  if (parameters.length === 0) return []
  if (!setOverrides(call.store, group, storableChanges(parameters), revisionNote(call)).changed) return []
  const keys = listed(parameters.map(({ key }) => key))
  return [{ planned: `${keys} to override in ${group.name}`, done: `${keys} overridden in ${group.name}` }]
}

function addGroups(call: ScriptCall, groups: readonly WantedGroup[]): Change[] {
  const inCluster = eq(objects.clusterId, clusterIdOf(call.owner)!)
  const memberships: MembershipChange[] = []
  const settled = groups.flatMap((wanted) => {
    const { group, changes } = ensureGroup(call, wanted)
    const hostIds = wanted.hosts && hostsNamed(call.store, wanted.hosts, inCluster, 'of this cluster')
    if (hostIds) memberships.push({ group, mode: 'replace', hostIds })
    return [...changes, ...override(call, group, wanted)]
  })
  return [...settled, ...applyMembership(call.store, memberships)]
}

function removeGroups(call: ScriptCall, groups: readonly WantedGroup[]): Change[] {
  const found = groups.flatMap((wanted) => findGroup(call.store, addressOf(call, wanted)) ?? [])
  deleteGroups(
    call.store,
    found.map(({ id }) => id),
  )
  return found.map((group) => groupChange(group, 'delete'))
}

export function hostGroupManage(call: ScriptCall): ScriptOutcome {
  const { operation, groups } = readScriptParams(call.params, readHostGroupManage)
  return operation === 'add'
    ? { changes: addGroups(call, groups), unchanged: 'the groups were set up earlier' }
    : { changes: removeGroups(call, groups), unchanged: 'the groups were removed earlier' }
}
