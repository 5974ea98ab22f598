import type { ClusterStatus, StatusRow } from '../../../shared/contract/tdp-status.ts'
import { entityOf, isStale } from '../../../shared/tdp-status.ts'
import { byCodePoint } from '../../../shared/words.ts'
import type { PlacedCatalogue } from '../../bundles/tdp/catalogue.ts'
import { parseName } from '../../bundles/tdp/names.ts'
import type { Store } from '../../store/store.ts'
import { takeSnapshot, type Snapshot } from '../tdp-variables/files.ts'
import { readTdpCluster, type TdpCluster } from '../tdp/clusters.ts'
import { createComparer, dependentReasons, keysByFile, ownReasons, type Change, type Comparer } from './changes.ts'
import { mayBeStale, readLedger, readSnapshots, rowsIn, type Ledger, type LedgerRow } from './ledger.ts'
import { baselineOf, DUTIES, followersOf, owe, placesOf } from './spread.ts'

interface Survey {
  catalogue: PlacedCatalogue
  ledger: Ledger
  snapshots: Map<number, Snapshot>
  current: Snapshot
  comparer: Comparer
}

/** Leaves out what an entity has on hosts that its operations no longer reach. */
function dropDeparted(catalogue: PlacedCatalogue, ledger: Ledger): void {
  for (const [entity, rows] of ledger) {
    const placesFor = (action: string): Set<string | null> => {
      const operation = catalogue.operations.get(`${entity}_${action}`)
      return new Set(operation && placesOf(catalogue, operation))
    }
    const [config, start, restart] = [placesFor('config'), placesFor('start'), placesFor('restart')]
    for (const [host, row] of rows) {
      if (!config.has(host)) Object.assign(row, { configured: null, owed: { ...row.owed, config: [] } })
      if (!config.has(host) && !start.has(host) && !restart.has(host)) rows.delete(host)
    }
  }
}

function survey(store: Store, cluster: TdpCluster): Survey {
  const { id, catalogue } = cluster
  const ledger = readLedger(store, id)
  dropDeparted(catalogue, ledger)
  const [snapshots, current] = [readSnapshots(store, id), takeSnapshot(store, id)]
  return { catalogue, ledger, snapshots, current, comparer: createComparer(store, cluster) }
}

/** Adds, in memory only, what the variables' changes call for: on the entities that they reach, then on what follows. */
function oweForChanges({ catalogue, ledger, snapshots, current, comparer }: Survey): void {
  const sources = [...ledger].flatMap(([entity, rows]) =>
    DUTIES.flatMap((duty) => {
      const operation = catalogue.operations.get(`${entity}_${duty}`)
      return [...Map.groupBy(rows.values(), (row) => baselineOf(row, duty))].flatMap(([baseline, alike]) => {
        if (!operation || baseline === null) return []
        const changes = comparer.reaching(entity, snapshots.get(baseline)!, current)
        return changes.length === 0 ? [] : [{ operation, changes, hosts: alike.map(({ host }) => host) }]
      })
    }),
  )
  for (const { operation, changes, hosts } of sources) owe(ledger, operation, hosts, ownReasons(changes))
  const owedBy = Map.groupBy(
    sources.flatMap(({ operation, changes }) =>
      followersOf(catalogue, operation).map((follower) => ({ follower, changes })),
    ),
    ({ follower }) => follower,
  )
  for (const [follower, causes] of owedBy) {
    const reasons = new Set(causes.flatMap(({ changes }) => dependentReasons(changes)))
    owe(ledger, follower, catalogue.hostsOf(follower), [...reasons])
  }
}

function describeRow({ entity, host, configured, running, owed }: LedgerRow): StatusRow {
  const { service, component } = parseName(`${entity}_config`)
  const reasons = [...new Set([...owed.config, ...owed.restart])]
  return {
    service,
    component,
    host,
    configured: configured !== null,
    running: running !== null,
    toConfig: owed.config.length > 0,
    toRestart: owed.restart.length > 0,
    // Its own change says more than the same change in a dependency.
    reasons: reasons.filter((reason) => !reasons.some((other) => reason.endsWith(`: ${other}`))),
  }
}

function statusRows(surveyed: Survey): StatusRow[] {
  oweForChanges(surveyed)
  return rowsIn(surveyed.ledger)
    .map(describeRow)
    .filter((row) => row.configured || row.running || isStale(row))
    .sort(
      (left, right) =>
        byCodePoint(left.service, right.service) ||
        byCodePoint(left.component ?? '', right.component ?? '') ||
        byCodePoint(left.host ?? '', right.host ?? ''),
    )
}

/** What has changed since the latest deployment and concerns no entity that is configured. */
function unreachedChanges({ ledger, snapshots, current, comparer }: Survey): Change[] {
  const configured = rowsIn(ledger).filter((row) => row.configured !== null)
  const latest = snapshots.get(configured.reduce((newest, row) => Math.max(newest, row.configured!), 0))
  if (!latest) return []
  const entities = [...new Set(configured.map(({ entity }) => entity))]
  const reached = new Set(entities.flatMap((entity) => comparer.reaching(entity, latest, current)))
  return comparer.all(latest, current).filter((change) => !reached.has(change))
}

export function clusterStatus(store: Store, cluster: TdpCluster): ClusterStatus {
  const surveyed = survey(store, cluster)
  return { rows: statusRows(surveyed), unreached: keysByFile(unreachedChanges(surveyed)) }
}

export function staleRows(store: Store, cluster: TdpCluster): StatusRow[] {
  return statusRows(survey(store, cluster)).filter(isStale)
}

/** How many services and components are stale. Two statements, unless a variable was edited since the deployment. */
export function countStale(store: Store, clusterId: number): number {
  if (!mayBeStale(store, clusterId, takeSnapshot(store, clusterId))) return 0
  const stale = staleRows(store, readTdpCluster(store, clusterId))
  return new Set(stale.map(entityOf)).size
}
