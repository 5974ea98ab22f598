import type { ActionAddress } from '../../../shared/launch.ts'
import { Refusal } from '../../../shared/problem.ts'
import { lookUp } from '../../../shared/value.ts'
import { listed } from '../../../shared/words.ts'
import { RESERVED_ACTIONS } from '../../bundles/adcm/grammar/actions.ts'
import type { Action } from '../../bundles/adcm/model.ts'
import type { HostGroupRow } from '../../store/schema/topology.ts'
import type { Store } from '../../store/store.ts'
import { mappedHostIds, readTopology } from '../../topology/cluster-topology.ts'
import { getOwnedGroup } from '../../topology/host-groups/groups.ts'
import { readMembers } from '../../topology/host-groups/members.ts'
import { getObject, type TopologyObject } from '../../topology/objects.ts'
import { isAvailable } from './masking.ts'

/** An action as one object offers it. The target is the owner, or for a host action the host. */
export interface Offer {
  action: Action
  owner: TopologyObject
  target: TopologyObject
  /** The owner's action host group on which it is offered. */
  group?: HostGroupRow & { hostIds: number[] }
  /** For an upgrade: the new bundle, which the action comes from. */
  upgradeTo?: number
}

/** A text to confirm before launch. */
export function disclaimerOf({ uiOptions }: Action): string | null {
  const disclaimer = lookUp(uiOptions, 'disclaimer')
  return typeof disclaimer === 'string' ? disclaimer : null
}

/** The console runs a reserved action itself, in place of a plain change. */
export function isReserved({ name }: Action): boolean {
  return RESERVED_ACTIONS.includes(name)
}

function ownersOnHost(store: Store, host: TopologyObject): TopologyObject[] {
  if (host.clusterId === null) return []
  const { cluster, services } = readTopology(store, host.clusterId)
  const here = services.filter(({ components }) => mappedHostIds(components).has(host.id))
  return [
    cluster,
    ...here.flatMap((service) => [service, ...service.components.filter(({ hostIds }) => hostIds.has(host.id))]),
  ]
}

/** Every action of the object, or of one of its action host groups, whatever its state. */
export function offersOf(store: Store, target: TopologyObject, groupId?: number): Offer[] {
  const offersBy = (owner: TopologyObject, wanted: (action: Action) => boolean): Offer[] =>
    (owner.prototype?.actions ?? []).filter(wanted).map((action) => ({ action, owner, target }))
  if (groupId !== undefined) {
    const row = getOwnedGroup(store, target, groupId, 'action_host_group')
    const group = { ...row, hostIds: readMembers(store, [groupId]).get(groupId)! }
    return offersBy(target, ({ allowForActionHostGroup }) => allowForActionHostGroup).map((offer) => ({
      ...offer,
      group,
    }))
  }
  if (target.type !== 'host') return offersBy(target, ({ hostAction }) => !hostAction)
  return [
    ...offersBy(target, () => target.originalId === null),
    ...ownersOnHost(store, target).flatMap((owner) => offersBy(owner, ({ hostAction }) => hostAction)),
  ]
}

export function findOffer(store: Store, wanted: ActionAddress): Offer {
  const target = getObject(store, wanted.objectId)
  const offers = offersOf(store, target, wanted.groupId)
  const named = offers.filter(
    ({ action, owner }) => action.name === wanted.action && (wanted.ownerId ?? owner.id) === owner.id,
  )
  if (named.length > 1) {
    const owners = named.map(({ owner }) => `${owner.name} (id ${owner.id})`)
    throw new Refusal(
      'invalid',
      `${listed(owners)} each offer ${wanted.action} on ${target.name}. Say which owner you mean.`,
    )
  }
  if (named[0]) return named[0]
  const others = offers.filter(({ action, owner }) => !isReserved(action) && isAvailable(action.masking, owner))
  const hint = others.length > 0 ? ` It offers ${listed(others.map(({ action }) => action.name))}.` : ''
  const subject = wanted.groupId === undefined ? `The ${target.type} ${target.name}` : 'The action host group'
  throw new Refusal('not-found', `${subject} has no action named ${wanted.action}.${hint}`)
}
