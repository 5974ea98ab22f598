import { and, eq } from 'drizzle-orm'
import { z } from 'zod'
import { objectType, type ObjectType } from '../../shared/model.ts'
import { Refusal } from '../../shared/problem.ts'
import { objects } from '../store/schema/topology.ts'
import { resolveTarget } from '../topology/object-target.ts'
import { clusterIdOf, getObject, readObjects, type TopologyObject } from '../topology/objects.ts'
import { identifier, text, type HostChoice } from './arguments.ts'
import type { PluginCall } from './plugin.ts'

const NAMING_KEYS = ['service_name', 'component_name', 'host_id'] as const
const KEYS_OF_TYPE: Record<ObjectType, string[]> = {
  cluster: [],
  service: ['service_name'],
  component: ['service_name', 'component_name'],
  provider: [],
  host: ['host_id'],
}

/** Add a plugin's own arguments with `safeExtend`. */
export const target = z
  .strictObject({
    type: objectType,
    service_name: text.nullish(),
    component_name: text.nullish(),
    host_id: identifier.nullish(),
  })
  .superRefine((given, context) => {
    for (const key of NAMING_KEYS) {
      if ((given[key] ?? null) === null || KEYS_OF_TYPE[given.type].includes(key)) continue
      context.addIssue({ code: 'custom', path: [key], message: `It is not allowed for the type ${given.type}.` })
    }
  })
export type Target = z.infer<typeof target>

export function findTarget({ store, owner }: PluginCall, given: Target): TopologyObject {
  const wanted = {
    type: given.type,
    service: given.service_name || undefined,
    component: given.component_name || undefined,
    hostId: given.host_id ?? undefined,
  }
  // Read again, since the target may be the owner, which earlier calls may have changed.
  return getObject(store, resolveTarget(store, owner, wanted).id)
}

export const lookupTarget = z.strictObject({
  type: z.enum(['cluster', 'service', 'provider', 'host']),
  service_name: text.nullish(),
  host_id: identifier.nullish(),
})

/** To a lookup, `host` is the one that its task runs for, which may be any host of the action's cluster. */
export function findLookupTarget(call: PluginCall, given: Target): TopologyObject {
  const { store, owner } = call
  if (given.type !== 'host') return findTarget(call, given)
  if (!given.host_id) throw new Refusal('invalid', 'The task runs for no host of the inventory.')
  if (owner.type === 'provider' || owner.type === 'host') return findTarget(call, given)
  const host = getObject(store, given.host_id, 'host')
  if (host.clusterId === clusterIdOf(owner)) return host
  throw new Refusal('invalid', `The host with id ${host.id} is not in the cluster of this action.`)
}

export function requireOwner({ owner }: PluginCall, ...types: ObjectType[]): TopologyObject {
  if (types.includes(owner.type)) return owner
  throw new Refusal('invalid', `It works only in an action of a ${types.join(' or ')}, not of a ${owner.type}.`)
}

export function ownClusterId(call: PluginCall): number {
  return clusterIdOf(requireOwner(call, 'cluster', 'service', 'component'))!
}

/** Hosts in different clusters may share a name, so `clusterId` says where to look first. */
export function findHost({ store }: PluginCall, choice: HostChoice, clusterId: number | null): TopologyObject {
  if (!choice.fqdn) return getObject(store, choice.host_id!, 'host')
  const namesakes = readObjects(store, and(eq(objects.type, 'host'), eq(objects.name, choice.fqdn)))
  const nearest = namesakes.filter((host) => host.clusterId === clusterId)
  if (nearest.length > 1) throw new Refusal('conflict', `Several hosts are named ${choice.fqdn}. Give "host_id".`)
  const host = nearest[0] ?? namesakes[0]
  if (host) return host
  throw new Refusal('not-found', `There is no host named ${choice.fqdn}.`)
}
