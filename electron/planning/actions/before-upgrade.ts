import { nest } from '../../../shared/form-fields.ts'
import type { Mapping } from '../../../shared/value.ts'
import { literal } from '../../bundles/parameters/operator-text.ts'
import type { Store } from '../../store/store.ts'
import { byId } from '../../topology/upgrades/picture.ts'
import { readRestorePoint } from '../../topology/upgrades/restore-point.ts'
import type { Handover } from './handover.ts'
import type { Scope } from './scope.ts'

/** Gives an object's `before_upgrade` node, with the overrides that one of its config host groups had then. */
export function beforeUpgradeReader(
  store: Store,
  scope: Scope,
  handover: Handover,
): (objectId: number, groupId?: number) => Mapping {
  const point = readRestorePoint(store, scope.side === 'cluster' ? scope.topology.cluster.id : scope.provider.id)
  const [members, groups] = [byId(point?.members ?? []), byId(point?.groups ?? [])]

  function nodeOf(objectId: number, groupId: number | undefined): Mapping {
    const member = members.get(objectId)
    if (!point || !member) return { state: null }
    const group = groupId === undefined ? undefined : groups.get(groupId)
    const parameters = point.parameters[member.prototypeId]!
    const form = nest(parameters, new Map([...(member.config?.values ?? []), ...(group?.config?.values ?? [])]))
    // Its files have names of their own, so that the old content and the new can both be read.
    const holder = `before_upgrade.${member.type}.${objectId}${group ? `.group.${group.id}` : ''}`
    return {
      state: literal(member.state),
      config: parameters.length > 0 ? handover.convert(holder, { parameters, form }) : null,
    }
  }

  const nodes = new Map<string, Mapping>()
  return (objectId, groupId) => {
    const key = `${objectId} ${groupId}`
    if (!nodes.has(key)) nodes.set(key, nodeOf(objectId, groupId))
    return nodes.get(key)!
  }
}
