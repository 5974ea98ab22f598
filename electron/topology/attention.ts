import { and, desc, eq, inArray, sql } from 'drizzle-orm'
import { alias } from 'drizzle-orm/sqlite-core'
import type { Output } from '../../shared/contract/index.ts'
import { lastResults } from '../store/schema/host-records.ts'
import { objects } from '../store/schema/topology.ts'
import type { Store } from '../store/store.ts'
import { concernsByCluster } from './concerns/of-clusters.ts'
import { looseConcerns } from './concerns/read.ts'
import { readObjects } from './objects.ts'
import { countStale } from './tdp-status/status.ts'

type Attention = Output<'attention.estate'>

function firstOf<Item>(all: Item[], limit: number): { items: Item[]; total: number } {
  return { items: all.slice(0, limit), total: all.length }
}

function unreachableHosts(store: Store, limit: number): Attention['unreachable'] {
  const cluster = alias(objects, 'cluster')
  const rows = store.db
    .select({
      host: { id: objects.id, type: objects.type, name: objects.name, clusterId: objects.clusterId },
      clusterName: cluster.name,
      runId: lastResults.runId,
      at: lastResults.at,
      total: sql<number>`count(*) over ()`,
    })
    .from(lastResults)
    .innerJoin(objects, eq(objects.id, lastResults.hostId))
    .leftJoin(cluster, eq(cluster.id, objects.clusterId))
    .where(and(eq(lastResults.status, 'unreachable'), eq(objects.enabled, true), eq(objects.maintenance, 'off')))
    .orderBy(desc(lastResults.at), objects.name)
    .limit(limit)
    .all()
  return { items: rows, total: rows[0]?.total ?? 0 }
}

/** A host that is disabled or in maintenance mode is not expected to answer. */
export function estateAttention(store: Store, limit: number): Attention {
  const roots = readObjects(store, inArray(objects.type, ['cluster', 'provider']))
  const providers = roots.filter(({ type }) => type === 'provider')
  const concerns = new Map([...concernsByCluster(store), ...looseConcerns(store, providers)])
  const issues = roots.flatMap(({ id, type, name }) =>
    concerns
      .get(id)!
      .filter(({ kind, owner }) => kind === 'issue' && (owner.type === 'provider') === (type === 'provider'))
      .map((issue) => ({ ...issue, clusterName: type === 'cluster' ? name : null })),
  )
  const stale = roots
    .filter(({ clusterKind }) => clusterKind === 'tdp')
    .map((cluster) => ({ cluster, count: countStale(store, cluster.id) }))
    .filter(({ count }) => count > 0)
  return { issues: firstOf(issues, limit), stale: firstOf(stale, limit), unreachable: unreachableHosts(store, limit) }
}
