import { eq } from 'drizzle-orm'
import { Refusal } from '../../../shared/problem.ts'
import { bundleRoot } from '../../bundles/library.ts'
import { mergeCollections, placeCatalogue, type Catalogue, type PlacedCatalogue } from '../../bundles/tdp/catalogue.ts'
import type { TdpCollection } from '../../bundles/tdp/model.ts'
import type { Inventory } from '../../formats/inventory/model.ts'
import { bundles, type BundleRow } from '../../store/schema/bundles.ts'
import { tdpClusters, tdpCollections } from '../../store/schema/tdp.ts'
import type { Store } from '../../store/store.ts'
import { clusterInventory } from '../inventory/stored.ts'
import { getObject } from '../objects.ts'

export interface CollectionCopy {
  bundleId: number
  name: string
  version: string
  galaxyName: string | null
  /** The bundle's immutable copy. */
  root: string
}

export interface TdpCluster {
  id: number
  name: string
  siteFolder: string | null
  ansible: string | null
  /** In the catalogue's order. */
  collections: CollectionCopy[]
  /** Of its enabled hosts. */
  inventory: Inventory
  catalogue: PlacedCatalogue
}

export function collectionBundles(store: Store, clusterId: number): BundleRow[] {
  return store.db
    .select({ bundle: bundles })
    .from(tdpCollections)
    .innerJoin(bundles, eq(bundles.id, tdpCollections.bundleId))
    .where(eq(tdpCollections.clusterId, clusterId))
    .orderBy(tdpCollections.position)
    .all()
    .map(({ bundle }) => bundle)
}

export function mergeBundles(rows: readonly BundleRow[]): Catalogue {
  return mergeCollections(rows.map(({ definition }) => definition as TdpCollection))
}

export function readTdpCluster(store: Store, id: number): TdpCluster {
  const { name } = getObject(store, id, 'cluster')
  const settings = store.db.select().from(tdpClusters).where(eq(tdpClusters.clusterId, id)).get()
  if (!settings) throw new Refusal('invalid', `${name} is not a TDP cluster.`)
  const [rows, inventory] = [collectionBundles(store, id), clusterInventory(store, id)]
  const catalogue = placeCatalogue(mergeBundles(rows), inventory)
  const collections = rows.map((bundle, place) => ({
    bundleId: bundle.id,
    name: bundle.displayName,
    version: bundle.version,
    galaxyName: catalogue.collections[place]!.galaxyName,
    root: bundleRoot(store, bundle),
  }))
  return { id, name, siteFolder: settings.siteFolder, ansible: settings.ansible, collections, inventory, catalogue }
}

export function collectionRoots({ collections }: TdpCluster): string[] {
  return collections.map(({ root }) => root)
}
