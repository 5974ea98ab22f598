import { eq, sql } from 'drizzle-orm'
import type { ClusterRouting } from '../../../shared/nodes.ts'
import { Refusal } from '../../../shared/problem.ts'
import { requireInstanceGroups } from '../../ansible/remote/instance-groups.ts'
import { clusterRoutings, hostRoutings } from '../../store/schema/nodes.ts'
import { isAmong, rowsOf } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import { getObject, getObjects } from '../../topology/objects.ts'

export function clusterRoutingOf(store: Store, clusterId: number): ClusterRouting {
  const row = store.db.select().from(clusterRoutings).where(eq(clusterRoutings.clusterId, clusterId)).get()
  return { variable: row?.variable ?? null, instanceGroups: row?.instanceGroups ?? [] }
}

export function setClusterRouting(store: Store, clusterId: number, changes: Partial<ClusterRouting>): void {
  const { name, clusterKind } = getObject(store, clusterId, 'cluster')
  if (changes.variable && clusterKind === 'adcm')
    throw new Refusal(
      'invalid',
      `The hosts of ${name} have no inventory variables. Give each its instance group instead.`,
    )
  requireInstanceGroups(store, changes.instanceGroups ?? [])
  const before = clusterRoutingOf(store, clusterId)
  const { variable = before.variable, instanceGroups = before.instanceGroups } = changes
  const routing = { variable, instanceGroups: [...new Set(instanceGroups)] }
  store.db
    .insert(clusterRoutings)
    .values({ clusterId, ...routing })
    .onConflictDoUpdate({ target: clusterRoutings.clusterId, set: routing })
    .run()
}

/** Null leaves the choice to the cluster again. A change to a duplicate goes to its original. */
export function setHostRouting(store: Store, hostIds: number[], instanceGroup: string | null): void {
  const ownerIds = new Set(getObjects(store, hostIds, 'host').map(({ id, originalId }) => originalId ?? id))
  store.transaction(() => {
    store.db.delete(hostRoutings).where(isAmong(hostRoutings.hostId, ownerIds)).run()
    if (instanceGroup === null) return
    requireInstanceGroups(store, [instanceGroup])
    store.db.run(sql`
      insert into ${hostRoutings} (host_id, instance_group) select value, ${instanceGroup} from ${rowsOf(ownerIds)}`)
  })
}
