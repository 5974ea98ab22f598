import { and, eq, ne } from 'drizzle-orm'
import { Refusal, refuseIfAny } from '../../shared/problem.ts'
import { objects } from '../store/schema/topology.ts'
import type { Store } from '../store/store.ts'
import { refuseIfLocked, refuseIfRunning } from './concerns/locks.ts'
import { createConfigs } from './config/current.ts'
import { exportProblems } from './imports/binds.ts'
import { requireLicences } from './licences.ts'
import { getObject, insertObjects, bundlePrototypes, readObjects, type StoredPrototype } from './objects.ts'
import { refuseIfTemplatesUse } from './template-use.ts'

const CLUSTER_NAME = /^[a-z\d][\w. -]{0,148}[a-z\d]$/i

export interface NewCluster {
  name: string
  description?: string
  /** An ADCM bundle. Without one the cluster is plain. */
  bundleId?: number
}

export function createCluster(store: Store, { name, description, bundleId }: NewCluster): number {
  return store.transaction(() => {
    checkClusterName(store, name)
    const prototypeId = bundleId === undefined ? null : clusterPrototype(store, bundleId).id
    const clusterKind = prototypeId === null ? 'plain' : 'adcm'
    const ids = insertObjects(store, [
      { type: 'cluster', name, description: description ?? '', prototypeId, clusterKind },
    ])
    createConfigs(store, ids)
    return ids[0]!
  })
}

export function updateCluster(store: Store, clusterId: number, changes: { name?: string; description?: string }): void {
  store.transaction(() => {
    const cluster = getObject(store, clusterId, 'cluster')
    const { name = cluster.name, description = cluster.description } = changes
    if (name !== cluster.name) {
      checkClusterName(store, name)
      refuseIfLocked(store, cluster)
    }
    store.db.update(objects).set({ name, description }).where(eq(objects.id, clusterId)).run()
  })
}

/** Its services, mapping, groups and configuration go with it. Its hosts are freed. */
export function deleteCluster(store: Store, clusterId: number): { services: number; hostsFreed: number } {
  return store.transaction(() => {
    refuseIfRunning(store, getObject(store, clusterId, 'cluster'))
    refuseIfTemplatesUse(store, 'clusterId', clusterId)
    const inCluster = eq(objects.clusterId, clusterId)
    const services = readObjects(store, and(inCluster, eq(objects.type, 'service')))
    refuseIfAny(exportProblems(store, [clusterId, ...services.map(({ id }) => id)]), 'The cluster was not deleted.')
    store.db
      .delete(objects)
      .where(and(inCluster, ne(objects.type, 'host')))
      .run()
    const freed = store.db.update(objects).set({ clusterId: null, maintenance: 'off' }).where(inCluster).run()
    store.db.delete(objects).where(eq(objects.id, clusterId)).run()
    return { services: services.length, hostsFreed: freed.changes }
  })
}

function clusterPrototype(store: Store, bundleId: number): StoredPrototype {
  const [prototype] = bundlePrototypes(store, bundleId, 'cluster')
  if (!prototype) throw new Refusal('not-found', `No loaded bundle with id ${bundleId} defines a cluster.`)
  requireLicences(store, [prototype])
  return prototype
}

export function checkClusterName(store: Store, name: string): void {
  const rule = {
    field: 'name',
    message: 'A name has 2 to 150 ASCII letters, digits, spaces, "-", "." and "_", with a letter or digit at each end.',
  }
  refuseIfAny(CLUSTER_NAME.test(name) ? [] : [rule], `"${name}" cannot name a cluster.`)
  const taken = store.db
    .select({ id: objects.id })
    .from(objects)
    .where(and(eq(objects.type, 'cluster'), eq(objects.name, name)))
    .get()
  if (taken) {
    throw new Refusal('conflict', `There is already a cluster named "${name}".`, [
      { field: 'name', message: 'Choose another name.' },
    ])
  }
}
