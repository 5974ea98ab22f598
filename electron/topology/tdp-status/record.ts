import type { Operation } from '../../bundles/tdp/catalogue.ts'
import { parseName } from '../../bundles/tdp/names.ts'
import type { Store } from '../../store/store.ts'
import { refuseIfRunning } from '../concerns/locks.ts'
import { getObject } from '../objects.ts'
import { takeSnapshot, type Snapshot } from '../tdp-variables/files.ts'
import { readTdpCluster, type TdpCluster } from '../tdp/clusters.ts'
import { createComparer, dependentReasons, ownReasons, type Change } from './changes.ts'
import { clearLedger, readLedger, readSnapshots, rowAt, rowsIn, storeSnapshot, writeRows } from './ledger.ts'
import type { Duty, Ledger, LedgerRow } from './ledger.ts'
import { baselineOf, followersOf, owe, placesOf } from './spread.ts'

export interface Outcome {
  operation: string
  /** Those that it ran on. */
  hosts: readonly string[]
  /** The variables that it ran with. */
  snapshot: Snapshot
  succeeded: boolean
}

/** A process reads the files that `config` wrote, and starting one that runs already does nothing. */
const EFFECTS = new Map<string, (row: LedgerRow, snapshotId: number) => Partial<LedgerRow>>([
  ['config', ({ owed }, snapshotId) => ({ configured: snapshotId, owed: { ...owed, config: [] } })],
  ['restart', ({ owed, configured }, id) => ({ running: configured ?? id, owed: { ...owed, restart: [] } })],
  [
    'start',
    ({ owed, configured, running }) => (running ? {} : { running: configured, owed: { ...owed, restart: [] } }),
  ],
  ['stop', () => ({ running: null })],
])

function applyEffect(rows: readonly LedgerRow[], action: string, snapshotId: number): void {
  for (const row of rows) Object.assign(row, EFFECTS.get(action)!(row, snapshotId))
}

/** The changes that have just taken effect on these rows, given their baselines from before. */
function changesApplied(
  store: Store,
  cluster: TdpCluster,
  duty: Duty,
  before: Map<LedgerRow, number | null>,
): Change[] {
  const [snapshots, { reaching }] = [readSnapshots(store, cluster.id), createComparer(store, cluster)]
  const moves = new Map([...before].map(([row, from]) => [`${from} ${row.configured}`, { row, from }]))
  const changes = [...moves.values()].flatMap(({ row, from }) =>
    from === null ? [] : reaching(row.entity, snapshots.get(from)!, snapshots.get(baselineOf(row, duty)!)!),
  )
  return [...new Set(changes)]
}

/**
 * Once a change has taken effect, the rows that had it no longer show it. What follows them in the graph is therefore
 * marked as owed, and stays stale until its own turn succeeds, whatever fails or runs first.
 */
function recordDuty(
  store: Store,
  cluster: TdpCluster,
  operation: Operation,
  ran: Set<string | null>,
  id: number,
): void {
  const { catalogue } = cluster
  const [duty, { entity }] = [operation.action as Duty, operation]
  const ledger = readLedger(store, cluster.id, [entity])
  const places = new Set(placesOf(catalogue, operation))
  // Where an entity is configured but has no restart of its own, the restart elsewhere stands for it.
  const elsewhere = duty === 'restart' ? rowsIn(ledger).filter((row) => row.configured && !places.has(row.host)) : []
  const rows = [...[...ran].map((host) => rowAt(ledger, entity, host)), ...elsewhere]
  const before = new Map(rows.map((row) => [row, baselineOf(row, duty)]))
  applyEffect(rows, duty, id)
  writeRows(store, cluster.id, rows)

  const changes = changesApplied(store, cluster, duty, before)
  if (changes.length === 0) return
  const followers = followersOf(catalogue, operation)
  const theirs = readLedger(
    store,
    cluster.id,
    followers.map((follower) => follower.entity),
  )
  const reasons = dependentReasons(changes)
  const marked = followers.flatMap((follower) => owe(theirs, follower, catalogue.hostsOf(follower), reasons))
  const movedElsewhere = elsewhere.some((row) => before.get(row) !== row.running)
  const remaining = movedElsewhere ? [...places].filter((host) => !ran.has(host)) : []
  writeRows(store, cluster.id, [...marked, ...owe(ledger, operation, remaining, ownReasons(changes))])
}

/** Inside the transaction that records the end of a step. */
export function recordOperation(store: Store, clusterId: number, outcome: Outcome): void {
  const { entity, action } = parseName(outcome.operation)
  if (!EFFECTS.has(action)) return
  const cluster = readTdpCluster(store, clusterId)
  const operation = cluster.catalogue.operations.get(outcome.operation)
  if (!operation) return
  const hosts = operation.playbook ? outcome.hosts : [null]
  const isDuty = action === 'config' || action === 'restart'
  const snapshotId = storeSnapshot(store, clusterId, outcome.snapshot)
  if (outcome.succeeded && isDuty) return recordDuty(store, cluster, operation, new Set(hosts), snapshotId)

  const ledger = readLedger(store, clusterId, [entity])
  const rows = hosts.map((host) => rowAt(ledger, entity, host))
  if (outcome.succeeded) {
    applyEffect(rows, action, snapshotId)
    writeRows(store, clusterId, rows)
  } else if (isDuty) {
    // It may have done half its work, so undoing the edit must not make it look current.
    const touched = rows.filter(({ configured }) => configured !== null).map(({ host }) => host)
    writeRows(store, clusterId, owe(ledger, operation, touched, [`Its last ${action} did not finish`]))
  }
}

/** As if every `config` and `start` had just succeeded. Returns the number of rows. */
export function adoptAsDeployed(store: Store, clusterId: number): number {
  return store.transaction(() => {
    const { catalogue } = readTdpCluster(store, clusterId)
    refuseIfRunning(store, getObject(store, clusterId, 'cluster'), 'Adopt the cluster once the run has ended.')
    const snapshotId = storeSnapshot(store, clusterId, takeSnapshot(store, clusterId))
    const ledger: Ledger = new Map()
    for (const action of ['config', 'start']) {
      for (const operation of catalogue.operations.values()) {
        if (operation.action !== action || operation.node === null) continue
        const rows = placesOf(catalogue, operation).map((host) => rowAt(ledger, operation.entity, host))
        applyEffect(rows, action, snapshotId)
      }
    }
    clearLedger(store, clusterId)
    const rows = rowsIn(ledger).filter(({ configured }) => configured !== null)
    writeRows(store, clusterId, rows)
    return rows.length
  })
}
