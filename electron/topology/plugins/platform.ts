import { eq } from 'drizzle-orm'
import type { Platform } from '../../../shared/plugins.ts'
import { Refusal } from '../../../shared/problem.ts'
import { platforms } from '../../store/schema/plugins.ts'
import type { Store } from '../../store/store.ts'
import { getObject } from '../objects.ts'

const DEFAULT_PLATFORM: Platform = { version: '9.0', os: 'ubuntu', masterHostId: null, folder: '/etc' }

/** A master that has left the cluster is no longer its master. */
export function platformOf(store: Store, clusterId: number): Platform {
  getObject(store, clusterId, 'cluster')
  const { version, os, masterHostId, folder } =
    store.db.select().from(platforms).where(eq(platforms.clusterId, clusterId)).get() ?? DEFAULT_PLATFORM
  const isMember = masterHostId !== null && getObject(store, masterHostId).clusterId === clusterId
  return { version, os, folder, masterHostId: isMember ? masterHostId : null }
}

export function setPlatform(store: Store, clusterId: number, changes: Partial<Platform>): Platform {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined)
  const platform = { ...platformOf(store, clusterId), ...Object.fromEntries(given) }
  const master = platform.masterHostId === null ? undefined : getObject(store, platform.masterHostId, 'host')
  if (master && master.clusterId !== clusterId)
    throw new Refusal('invalid', `${master.name} is not a host of this cluster. Add it first.`)
  store.db
    .insert(platforms)
    .values({ clusterId, ...platform })
    .onConflictDoUpdate({ target: platforms.clusterId, set: platform })
    .run()
  return platform
}
