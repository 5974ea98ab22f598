import { and, eq, inArray } from 'drizzle-orm'
import type { ObjectDetail } from '../../shared/contract/clusters.ts'
import { lookUp } from '../../shared/value.ts'
import { objects, placements } from '../store/schema/topology.ts'
import type { Store } from '../store/store.ts'
import { readTopology } from './cluster-topology.ts'
import { concernsOf } from './concerns/read.ts'
import { readConfigs } from './config/current.ts'
import { shownMaintenance } from './maintenance.ts'
import { getObject, readObjects, refOf, type TopologyObject } from './objects.ts'

const MAIN_INFO = '__main_info'

export function describeObject(store: Store, objectId: number): ObjectDetail {
  const object = getObject(store, objectId)
  const { type, state, multiState, enabled, prototype } = object
  const ancestorIds = [object.clusterId, type === 'component' ? object.parentId : null].flatMap((id) => id ?? [])
  const placed = store.db.select({ id: placements.componentId }).from(placements).where(eq(placements.hostId, objectId))
  return {
    ...refOf(object),
    description: object.description,
    state,
    multiState,
    clusterKind: object.clusterKind,
    enabled,
    ancestors: ancestorIds.map((id) => refOf(getObject(store, id))),
    provider: type === 'host' && object.parentId !== null ? refOf(getObject(store, object.parentId)) : null,
    maintenance: maintenanceOf(store, object),
    hasImports: hasImports(store, object),
    prototype: prototype && {
      bundleId: prototype.bundleId,
      key: prototype.key,
      displayName: prototype.displayName,
      description: prototype.description,
      version: prototype.version,
      hasConfig: prototype.config.length > 0,
    },
    info: mainInfo(store, object),
    components: readObjects(store, inArray(objects.id, placed)).map((component) => ({
      ...refOf(component),
      name: component.prototype!.key,
    })),
    concerns: concernsOf(store, object),
  }
}

function maintenanceOf(store: Store, object: TopologyObject): ObjectDetail['maintenance'] {
  const { clusterId, maintenance: own } = object
  if (clusterId === null || !getObject(store, clusterId).prototype?.allowMaintenanceMode) return null
  return { own, shown: shownMaintenance(readTopology(store, clusterId), object) }
}

function hasImports(store: Store, object: TopologyObject): boolean {
  const services = readObjects(store, and(eq(objects.clusterId, object.id), eq(objects.type, 'service')))
  return [object, ...services].some(({ prototype }) => prototype?.imports.length)
}

/** Only plain text is shown, in case a bundle gives the name to a secret. */
function mainInfo(store: Store, { id, prototype }: TopologyObject): string | null {
  if (!prototype?.config.some(({ name, type }) => name === MAIN_INFO && (type === 'string' || type === 'text')))
    return null
  const text = lookUp(readConfigs(store, [id]).get(id)?.form.values ?? {}, MAIN_INFO)
  return typeof text === 'string' && text !== '' ? text : null
}
