import { and, eq, isNull, sql } from 'drizzle-orm'
import type { FlatValues } from '../../../shared/form-fields.ts'
import { Refusal } from '../../../shared/problem.ts'
import { isMapping, keyText, type Mapping, type Value } from '../../../shared/value.ts'
import { byCodePoint } from '../../../shared/words.ts'
import type { Candidates } from '../../bundles/parameters/edit-form.ts'
import { objects, type ObjectRow } from '../../store/schema/topology.ts'
import type { Store } from '../../store/store.ts'
import { clusterIdOf } from '../objects.ts'

/** `config` is where a source of type `config` finds its list; without it, the list is in the form itself. */
export function variantCandidates(store: Store, object: ObjectRow, config?: FlatValues): Candidates {
  const clusterId = clusterIdOf(object)
  const known = new Map<string, string[]>()
  return (source, values) => {
    if (source.type === 'inline') return source.values
    if (source.type === 'config') {
      const list = (config ?? values).get(source.name.replace(/\/$/, ''))
      return Array.isArray(list) ? list.filter((item) => typeof item === 'string') : []
    }
    const key = JSON.stringify([source.name, source.args])
    if (!known.has(key)) known.set(key, builtin(store, clusterId, source.name, source.args).toSorted(byCodePoint))
    return known.get(key)!
  }
}

function builtin(store: Store, clusterId: number | null, name: string, args: Value): string[] {
  if (name === 'host_not_in_clusters') return namesIn(store, null, 'host')
  if (clusterId === null) return []
  switch (name) {
    case 'host_in_cluster':
      return isMapping(args) && args.service ? mappedHosts(store, clusterId, args) : namesIn(store, clusterId, 'host')
    case 'service_in_cluster':
      return namesIn(store, clusterId, 'service')
    case 'service_to_add':
      return servicesToAdd(store, clusterId)
    case 'host':
      return [...hostsWhere(store, clusterId, args)]
    default:
      throw new Refusal('invalid', `The bundle names a variant source "${name}", which does not exist.`)
  }
}

function hostsWhere(store: Store, clusterId: number, condition: Value): Set<string> {
  const { predicate = null, args = null } = isMapping(condition) ? condition : {}
  const parts = (): Set<string>[] => (Array.isArray(args) ? args : []).map((part) => hostsWhere(store, clusterId, part))
  const all = (): Set<string> => new Set(namesIn(store, clusterId, 'host'))
  const mapped = (): Set<string> => new Set(mappedHosts(store, clusterId, isMapping(args) ? args : {}))
  switch (predicate) {
    case 'and': {
      const [first = new Set<string>(), ...rest] = parts()
      return rest.reduce((common, part) => common.intersection(part), first)
    }
    case 'or':
      return parts().reduce((union, part) => union.union(part), new Set())
    case 'in_cluster':
      return all()
    case 'in_hc':
    case 'in_service':
    case 'in_component':
      return mapped()
    case 'not_in_hc':
    case 'not_in_service':
    case 'not_in_component':
      return all().difference(mapped())
    default:
      throw new Refusal('invalid', `The bundle names a host predicate "${keyText(predicate)}", which does not exist.`)
  }
}

function namesIn(store: Store, clusterId: number | null, type: 'host' | 'service'): string[] {
  const inCluster = clusterId === null ? isNull(objects.clusterId) : eq(objects.clusterId, clusterId)
  return store.db
    .selectDistinct({ name: objects.name })
    .from(objects)
    .where(and(inCluster, eq(objects.type, type)))
    .all()
    .map(({ name }) => name)
}

/** Hosts that carry the component, any component of the service, or with neither named anything at all. */
function mappedHosts(store: Store, clusterId: number, { service = null, component = null }: Mapping): string[] {
  const rows = store.db.all<{ name: string }>(sql`
    select distinct host.name from objects component
    join objects service on service.id = component.parent_id
    join placements on placements.component_id = component.id
    join objects host on host.id = placements.host_id
    where component.cluster_id = ${clusterId} and component.type = 'component'
      and service.name = coalesce(${service}, service.name) and component.name = coalesce(${component}, component.name)`)
  return rows.map(({ name }) => name)
}

function servicesToAdd(store: Store, clusterId: number): string[] {
  const rows = store.db.all<{ key: string }>(sql`
    select offered.key from objects cluster
    join prototypes own on own.id = cluster.prototype_id
    join prototypes offered on offered.bundle_id = own.bundle_id and offered.type = 'service'
    where cluster.id = ${clusterId}
      and offered.key not in (select name from objects where cluster_id = ${clusterId} and type = 'service')`)
  return rows.map(({ key }) => key)
}
