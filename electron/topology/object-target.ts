import { and, eq } from 'drizzle-orm'
import { Refusal } from '../../shared/problem.ts'
import type { ObjectTarget } from '../bundles/adcm/script-params.ts'
import { objects } from '../store/schema/topology.ts'
import type { Store } from '../store/store.ts'
import { getObject, readObjects, type TopologyObject } from './objects.ts'

function outOfReach({ type, name }: TopologyObject, wanted: string): Refusal {
  return new Refusal('invalid', `An action of the ${type} ${name} cannot reach ${wanted}.`)
}

function unnamed(type: 'service' | 'component'): never {
  throw new Refusal('invalid', `Say which ${type} is meant with "${type}_name".`)
}

function childNamed(store: Store, parent: TopologyObject, type: 'service' | 'component', name: string): TopologyObject {
  const link = type === 'service' ? objects.clusterId : objects.parentId
  const [child] = readObjects(store, and(eq(link, parent.id), eq(objects.type, type), eq(objects.name, name)))
  if (child) return child
  throw new Refusal('not-found', `The ${parent.type} ${parent.name} has no ${type} named ${name}.`)
}

function inCluster(store: Store, owner: TopologyObject, target: ObjectTarget): TopologyObject {
  const cluster = owner.type === 'cluster' ? owner : getObject(store, owner.clusterId!)
  if (target.type === 'cluster') return cluster
  if (target.type !== 'service' && target.type !== 'component') throw outOfReach(owner, `a ${target.type}`)
  const ownService = owner.type === 'service' ? owner.name : owner.prototype?.service
  const service = childNamed(store, cluster, 'service', target.service ?? ownService ?? unnamed('service'))
  if (target.type === 'service') return service
  const ownComponent = owner.parentId === service.id ? owner.name : undefined
  return childNamed(store, service, 'component', target.component ?? ownComponent ?? unnamed('component'))
}

function underProvider(store: Store, owner: TopologyObject, target: ObjectTarget): TopologyObject {
  if (target.type === 'provider') return owner.type === 'provider' ? owner : getObject(store, owner.parentId!)
  if (target.type !== 'host') throw outOfReach(owner, `a ${target.type}`)
  if (target.hostId === undefined && owner.type === 'provider')
    throw new Refusal('invalid', 'Say which host is meant with "host_id".')
  const host = getObject(store, target.hostId ?? owner.id, 'host')
  if (host.id !== owner.id && host.parentId !== owner.id) throw outOfReach(owner, `the host ${host.name}`)
  return host
}

/**
 * The object that a script or plugin means. An action in a cluster reaches that cluster's services and components, a
 * provider's action reaches its hosts, and a host's action reaches its provider.
 */
export function resolveTarget(store: Store, owner: TopologyObject, target: ObjectTarget): TopologyObject {
  const resolve = owner.type === 'provider' || owner.type === 'host' ? underProvider : inCluster
  return resolve(store, owner, target)
}
