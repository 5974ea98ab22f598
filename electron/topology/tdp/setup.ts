import { eq } from 'drizzle-orm'
import { existsSync, statSync } from 'node:fs'
import { dirname, isAbsolute, join } from 'node:path'
import type { NewTdpCluster, TdpChanges } from '../../../shared/contract/tdp.ts'
import { Refusal, refuseIfAny } from '../../../shared/problem.ts'
import { bundleRoot, getBundle } from '../../bundles/library.ts'
import type { InventoryReading } from '../../formats/inventory/read.ts'
import { tdpClusters, tdpCollections } from '../../store/schema/tdp.ts'
import type { Store } from '../../store/store.ts'
import { checkClusterName } from '../clusters.ts'
import { refuseIfLocked } from '../concerns/locks.ts'
import { importInventory } from '../inventory/import.ts'
import { getObject, insertObjects } from '../objects.ts'
import { initialiseVariables } from '../tdp-variables/defaults.ts'
import { importVariables } from '../tdp-variables/edit.ts'
import { collectionBundles, mergeBundles, readTdpCluster } from './clusters.ts'

function setCollections(store: Store, clusterId: number, bundleIds: number[]): void {
  const rows = bundleIds.map((id) => getBundle(store, id))
  const faults = rows.flatMap(({ kind, name, displayName }, place) => {
    if (kind !== 'tdp') return `${displayName} is not a TDP collection.`
    return rows.findIndex((other) => other.name === name) < place ? `${name} is in the list twice.` : []
  })
  refuseIfAny(
    faults.map((message) => ({ field: 'bundleIds', message })),
    'These collections cannot be used together.',
  )
  mergeBundles(rows)
  store.db.delete(tdpCollections).where(eq(tdpCollections.clusterId, clusterId)).run()
  store.db
    .insert(tdpCollections)
    .values(bundleIds.map((bundleId, position) => ({ clusterId, position, bundleId })))
    .run()
}

function checkSiteFolder(folder: string | null | undefined): void {
  if (!folder || (isAbsolute(folder) && statSync(folder, { throwIfNoEntry: false })?.isDirectory())) return
  throw new Refusal('invalid', 'The site folder cannot be used.', [
    { field: 'siteFolder', message: `There is no folder at ${folder}.`, remedy: 'Give its full path.' },
  ])
}

/** A site keeps its `ansible.cfg` beside its inventory or one folder above. */
function siteFolderNear(source: string | undefined): string | null {
  const folders = source === undefined ? [] : [source, dirname(source), dirname(dirname(source))]
  return folders.find((folder) => existsSync(join(folder, 'ansible.cfg'))) ?? null
}

/** The collections' own `topology.ini`, in the operator's folder where that still is, so that a later import finds them. */
export function topologiesOf(store: Store, bundleIds: number[]): string[] {
  return bundleIds.flatMap((id) => {
    const bundle = getBundle(store, id)
    return (
      [bundle.source, bundleRoot(store, bundle)]
        .map((root) => join(root, 'topology.ini'))
        .find((path) => existsSync(path)) ?? []
    )
  })
}

/** `reading` is that of the request's inventory sources, if it has any. */
export function createTdpCluster(
  store: Store,
  request: NewTdpCluster,
  reading: InventoryReading | undefined,
  author: string | null,
): number {
  const { name, description, sources, variablesFolder } = request
  return store.transaction(() => {
    checkClusterName(store, name)
    checkSiteFolder(request.siteFolder)
    const clusterId = insertObjects(store, [{ type: 'cluster', name, description, clusterKind: 'tdp' }])[0]!
    const siteFolder = request.siteFolder ?? siteFolderNear(sources[0])
    store.db.insert(tdpClusters).values({ clusterId, siteFolder }).run()
    setCollections(store, clusterId, request.bundleIds)
    if (reading) importInventory(store, { ...request, into: { clusterId } }, reading)
    initialiseVariables(store, readTdpCluster(store, clusterId), author)
    if (variablesFolder) importVariables(store, clusterId, variablesFolder, { message: '', author })
    return clusterId
  })
}

export function updateTdpCluster(store: Store, changes: TdpChanges, author: string | null): void {
  store.transaction(() => {
    const before = readTdpCluster(store, changes.clusterId)
    const { clusterId, bundleIds, siteFolder = before.siteFolder, ansible = before.ansible } = changes
    refuseIfLocked(store, getObject(store, clusterId))
    checkSiteFolder(changes.siteFolder)
    store.db.update(tdpClusters).set({ siteFolder, ansible }).where(eq(tdpClusters.clusterId, clusterId)).run()
    if (!bundleIds) return
    setCollections(store, clusterId, bundleIds)
    initialiseVariables(store, readTdpCluster(store, clusterId), author)
  })
}

/** After a reload, inside its transaction: every list that holds the collection must still merge. */
export function recheckCollectionLists(store: Store, bundleId: number): void {
  for (const { clusterId } of store.db
    .select()
    .from(tdpCollections)
    .where(eq(tdpCollections.bundleId, bundleId))
    .all()) {
    try {
      mergeBundles(collectionBundles(store, clusterId))
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      throw new Refusal(
        'invalid',
        `This would break ${getObject(store, clusterId).name}. ${error.message}`,
        error.problems,
      )
    }
  }
}
