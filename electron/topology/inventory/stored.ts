import { and, eq, sql } from 'drizzle-orm'
import { Refusal } from '../../../shared/problem.ts'
import { emptyInventory, mapHosts, reconcile } from '../../formats/inventory/groups.ts'
import type { Inventory } from '../../formats/inventory/model.ts'
import { inventories, inventoryHosts } from '../../store/schema/inventories.ts'
import { objects } from '../../store/schema/topology.ts'
import type { Store } from '../../store/store.ts'
import { getObject, type TopologyObject } from '../objects.ts'

export interface ClusterHost {
  id: number
  name: string
  enabled: boolean
}

export interface StoredInventory {
  cluster: TopologyObject
  /** Of exactly the hosts that the cluster has now, enabled or not, under their present names. */
  inventory: Inventory
  /** By name. */
  hosts: Map<string, ClusterHost>
  revision: number
  sources: string[]
}

export function inventoryCluster(store: Store, clusterId: number): TopologyObject {
  const cluster = getObject(store, clusterId, 'cluster')
  if (cluster.clusterKind !== 'adcm') return cluster
  throw new Refusal('invalid', `${cluster.name} gets its inventory from its bundle's services and their mapping.`)
}

/** Hosts are added, renamed and removed without opening the sealed inventory, which follows them here. */
export function loadInventory(store: Store, clusterId: number): StoredInventory {
  const cluster = inventoryCluster(store, clusterId)
  const row = store.db.select().from(inventories).where(eq(inventories.clusterId, clusterId)).get()
  const members = store.db
    .select({ id: objects.id, name: objects.name, enabled: objects.enabled, savedAs: inventoryHosts.name })
    .from(objects)
    .leftJoin(inventoryHosts, and(eq(inventoryHosts.hostId, objects.id), eq(inventoryHosts.clusterId, clusterId)))
    .where(and(eq(objects.clusterId, clusterId), eq(objects.type, 'host')))
    .orderBy(objects.id)
    .all()
  const presentNames = new Map(members.map(({ savedAs, name }) => [savedAs, name]))
  const saved = mapHosts(row ? store.unseal<Inventory>(row.sealed) : emptyInventory(), (name) => presentNames.get(name))
  const added = members.filter(({ savedAs }) => savedAs === null).map(({ name }) => ({ name, vars: {} }))
  return {
    cluster,
    inventory: reconcile({ ...saved, hosts: [...saved.hosts, ...added] }),
    hosts: new Map(members.map(({ id, name, enabled }) => [name, { id, name, enabled }])),
    revision: row?.revision ?? 0,
    sources: row?.sources ?? [],
  }
}

/** Keeps every group, and of the hosts only those that `keep` accepts. */
export function narrowInventory(
  { inventory, hosts }: StoredInventory,
  keep: (host: ClusterHost) => boolean,
): Inventory {
  return mapHosts(inventory, (name) => (keep(hosts.get(name)!) ? name : undefined))
}

/** The inventory that a run on a plain or TDP cluster sees: all of its groups, and its enabled hosts. */
export function clusterInventory(store: Store, clusterId: number): Inventory {
  return narrowInventory(loadInventory(store, clusterId), ({ enabled }) => enabled)
}

/** Inside a transaction, once the cluster's hosts are those of the inventory. */
export function saveInventory(store: Store, clusterId: number, inventory: Inventory, sources: string[]): void {
  const sealed = store.seal(reconcile(inventory))
  store.db
    .insert(inventories)
    .values({ clusterId, revision: 1, sources, sealed })
    .onConflictDoUpdate({
      target: inventories.clusterId,
      set: { revision: sql`${inventories.revision} + 1`, sources, sealed },
    })
    .run()
  store.db.delete(inventoryHosts).where(eq(inventoryHosts.clusterId, clusterId)).run()
  store.db.run(sql`
    insert or replace into ${inventoryHosts} (host_id, cluster_id, name)
    select id, cluster_id, name from ${objects} where cluster_id = ${clusterId} and type = 'host'`)
}

export function inventoryGroupNames(store: Store, clusterId: number): string[] {
  const row = store.db.select().from(inventories).where(eq(inventories.clusterId, clusterId)).get()
  return row ? store.unseal<Inventory>(row.sealed).groups.map(({ name }) => name) : []
}
