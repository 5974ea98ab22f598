import type { Duplication } from '../../shared/contract/duplicates.ts'
import type { MappingDelta } from '../../shared/model.ts'
import { Refusal } from '../../shared/problem.ts'
import { readHostManage } from '../bundles/adcm/grammar/host-manage.ts'
import type { MappingRule } from '../bundles/adcm/model.ts'
import { readScriptParams } from '../bundles/adcm/rendered.ts'
import type { GroupReference, HostManageParams } from '../bundles/adcm/script-params.ts'
import type { HostGroupRow } from '../store/schema/topology.ts'
import { duplicateHosts, duplicatesIn, removeDuplicates } from '../topology/duplicates.ts'
import { findGroup } from '../topology/host-groups/groups.ts'
import { clusterNamed, mappedTo, selectHosts } from '../topology/host-selectors.ts'
import { stage, withoutHosts } from '../topology/mapping-delta.ts'
import { resolveTarget } from '../topology/object-target.ts'
import type { TopologyObject } from '../topology/objects.ts'
import { applyMembership, groupLabel } from './membership.ts'
import { countedChange, type Change, type ScriptCall, type ScriptOutcome } from './script.ts'

interface Management extends Omit<ScriptCall, 'params'>, HostManageParams {
  /** The owner's cluster, wherever in it the action is defined. */
  here: TopologyObject
  /** The hosts of the `source`. */
  selected: number[]
}

function existingGroup({ store, owner, here }: Management, reference: GroupReference): HostGroupRow {
  const { type, name, object } = reference
  const owners = object ? [resolveTarget(store, owner, object)] : [owner, here]
  const [group] = owners.flatMap(({ id }) => findGroup(store, { ownerId: id, type, name }) ?? [])
  if (group) return group
  const places = [...new Set(owners.map((place) => place.name))].join(' or ')
  const message = `There is no ${groupLabel(reference)} on ${places}. Create it first, with host_group_manage.`
  throw new Refusal('not-found', message)
}

function joinGroups(management: Management, hostIds: readonly number[]): Change[] {
  const groups = management.groups.map((reference) => existingGroup(management, reference))
  return applyMembership(
    management.store,
    groups.map((group) => ({ group, mode: 'add', hostIds })),
  )
}

function stageRules(
  { store, owner, mappingRules, delta: initial }: Management,
  hostIds: ReadonlySet<number>,
): { changes: Change[]; delta: MappingDelta } {
  let delta = initial
  function stageRule({ service, component, action }: MappingRule): Change[] {
    const { id: componentId } = resolveTarget(store, owner, { type: 'component', service, component })
    const staged = stage(delta, { action, componentId, hostIds, mapped: new Set(mappedTo(store, [componentId])) })
    delta = staged.delta
    return countedChange(staged.count, 'host', ['mark', 'marked'], ` for ${service}.${component}.${action}`)
  }
  const changes = mappingRules.flatMap(stageRule)
  return { changes, delta }
}

function targetsOf({ store, here, targets, mappingRules, groups }: Management): TopologyObject[] {
  if (targets.length === 0) return [here]
  const clusters = [...new Set(targets)].map((name) => clusterNamed(store, name))
  if (mappingRules.length + groups.length === 0 || clusters.some(({ id }) => id === here.id)) return clusters
  const message = `"mapping_rules" and "groups" act on ${here.name}, which "target" leaves out. List it there too.`
  throw new Refusal('invalid', message)
}

function creation({ created, present, owned }: Duplication, elsewhere: string | undefined): Change[] {
  const kept = present.length + owned.length
  const already = kept > 0 ? `, ${kept.toLocaleString('en')} already ${elsewhere ? 'there' : 'here'}` : ''
  return countedChange(
    created.length,
    'duplicate',
    ['create', 'created'],
    (elsewhere ? ` in ${elsewhere}` : '') + already,
  )
}

function addDuplicates(management: Management): ScriptOutcome {
  const { store, here, selected } = management
  const results = targetsOf(management).map(({ id, name }) => ({
    elsewhere: id === here.id ? undefined : name,
    duplication: duplicateHosts(store, id, selected),
  }))
  const local = results.find(({ elsewhere }) => elsewhere === undefined)?.duplication
  const hostIds = local ? local.owned.concat(local.present, local.created) : []
  const { changes: marked, delta } = stageRules(management, new Set(hostIds))
  return {
    changes: [
      ...results.flatMap(({ duplication, elsewhere }) => creation(duplication, elsewhere)),
      ...marked,
      ...joinGroups(management, hostIds),
    ],
    unchanged: selected.length > 0 ? 'the hosts were added earlier' : 'the source selects no host',
    delta,
  }
}

function dropDuplicates({ store, here, selected, delta }: Management): ScriptOutcome {
  const removed = removeDuplicates(store, here.id, selected)
  return {
    changes: countedChange(removed.length, 'duplicate', ['unmap and delete', 'unmapped and deleted']),
    unchanged: 'the duplicates were removed earlier',
    delta: withoutHosts(delta, new Set(removed)),
  }
}

function addToGroups(management: Management): ScriptOutcome {
  const duplicates = duplicatesIn(management.store, management.here.id, management.selected)
  return {
    changes: joinGroups(management, duplicates),
    unchanged: duplicates.length > 0 ? 'the hosts joined the groups earlier' : 'the source has no duplicates here',
  }
}

const OPERATIONS = { add_duplicates: addDuplicates, remove_duplicates: dropDuplicates, add_to_groups: addToGroups }

export function hostManage(call: ScriptCall): ScriptOutcome {
  const { store, owner } = call
  const params = readScriptParams(call.params, readHostManage)
  const here = resolveTarget(store, owner, { type: 'cluster' })
  const { hostIds: selected, warnings } = selectHosts(store, owner, params.source)
  return { ...OPERATIONS[params.operation]({ ...call, ...params, here, selected }), warnings }
}
