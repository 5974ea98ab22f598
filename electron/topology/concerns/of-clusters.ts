import { eq } from 'drizzle-orm'
import type { Concern } from '../../../shared/concerns.ts'
import { objects } from '../../store/schema/topology.ts'
import { untilChanged } from '../../store/until-changed.ts'
import { readObjects } from '../objects.ts'
import { concernsOf } from './read.ts'

/** What reaches each cluster, by its id. The sidebar and the home page ask for it at the same moments. */
export const concernsByCluster = untilChanged(
  (store): ReadonlyMap<number, readonly Concern[]> =>
    new Map(readObjects(store, eq(objects.type, 'cluster')).map((cluster) => [cluster.id, concernsOf(store, cluster)])),
)
