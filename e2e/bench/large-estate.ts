import { sql } from 'drizzle-orm'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { connect } from '../../electron/api/connection.ts'
import { logFilesOf } from '../../electron/runs/logs/log-index.ts'
import { openLogWriter } from '../../electron/runs/logs/log-writer.ts'
import { loadKey } from '../../electron/store/key.ts'
import { jobs, runDocuments, runs, runSteps } from '../../electron/store/schema/runs.ts'
import { openStore, type Store } from '../../electron/store/store.ts'
import { newStep } from '../../shared/plan.ts'

export interface EstateSize {
  clusters: number
  hosts: number
  runs: number
}

const BUNDLE = `
- { type: cluster, name: estate, version: 1 }
- { type: service, name: storage, version: 1, components: { node: {} } }
`
const ACTIONS = ['Install', 'Restart', 'Check', 'Reconfigure', 'Back up']
const MINUTE_MS = 60_000

/** Opens a data directory that no console is using. */
export async function withStore<T>(dataDir: string, work: (store: Store) => T): Promise<T> {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 })
  const store = openStore(dataDir, await loadKey(dataDir))
  try {
    return store.transaction(() => work(store))
  } finally {
    store.close()
  }
}

/** An ended run of one step, with one job and no log. */
export function seedRun(
  store: Store,
  run: { title: string; status: 'success' | 'failed'; clusterId: number | null; at: number },
): { id: number; runId: number } {
  const { title, status, clusterId, at } = run
  const ending = { status, reason: status === 'failed' ? 'The disk is full.' : null, startedAt: at, endedAt: at + 9000 }
  const row = { ...ending, kind: 'action', title, clusterId, objectId: clusterId, createdAt: at }
  const runId = Number(
    store.db
      .insert(runs)
      .values({ ...row, stepCount: 1, stepsEnded: 1 })
      .run().lastInsertRowid,
  )
  const plan = { title, clusterId, steps: [newStep({ id: 'only', title, type: 'ansible' })], edges: [], warnings: [] }
  const sealed = store.seal(null)
  store.db.insert(runDocuments).values({ runId, plan, request: sealed, state: sealed }).run()
  store.db
    .insert(runSteps)
    .values({ ...ending, runId, stepId: 'only' })
    .run()
  return { runId, id: Number(store.db.insert(jobs).values({ runId, stepId: 'only', status }).run().lastInsertRowid) }
}

/** A run whose log has that many lines, coloured as Ansible's are. Every 1,000th holds the word `needle`. */
export function seedLog(store: Store, lines: number): { runId: number; jobId: number; path: string; lastLine: string } {
  const job = seedRun(store, { title: `${lines} lines`, status: 'success', clusterId: null, at: Date.now() })
  const files = logFilesOf(store.dataDir, job)
  const textOf = (line: number): string =>
    `ok: [node-${line % 2000}] => (item=${line % 1000 === 0 ? 'needle' : 'package'}) line ${line} of the log`
  const writer = openLogWriter(files)
  for (let from = 0; from < lines; from += 10_000) {
    const length = Math.min(10_000, lines - from)
    writer.writeLines(Array.from({ length }, (_, index) => `\x1b[0;32m${textOf(from + index + 1)}\x1b[0m`))
  }
  writer.close()
  return { runId: job.runId, jobId: job.id, path: files.text, lastLine: textOf(lines) }
}

/** Every other cluster is ADCM's, with a service mapped to all of its hosts. */
async function seedClusters(dataDir: string, { clusters, hosts }: EstateSize): Promise<number[]> {
  const path = join(dataDir, '..', 'estate-bundle')
  mkdirSync(path, { recursive: true })
  writeFileSync(join(path, 'config.yaml'), BUNDLE)
  const { call, close } = connect(dataDir)
  try {
    const bundle = await call('bundles.load', { path })
    const ids: number[] = []
    for (let index = 1; index <= clusters; index++) {
      const bundleId = index % 2 === 0 ? bundle.id : undefined
      const { id: clusterId } = await call('clusters.create', { name: `cluster-${index}`, bundleId })
      await call('hosts.add', { clusterId, text: `c${index}-node[1:${Math.ceil(hosts / clusters)}]` })
      if (bundleId) await call('services.add', { clusterId, names: ['storage'] })
      ids.push(clusterId)
    }
    return ids
  } finally {
    await close('stop-runs')
  }
}

/**
 * Fills an empty data directory, and writes a bundle beside it. One run in 47 has failed, and one host in 500 is
 * unreachable.
 */
export async function seedEstate(dataDir: string, size: EstateSize): Promise<void> {
  const clusterIds = await seedClusters(dataDir, size)
  await withStore(dataDir, (store) => {
    for (let left = size.runs; left > 0; left--) {
      const turn = left % clusterIds.length
      seedRun(store, {
        title: `${ACTIONS[Math.floor(left / clusterIds.length) % ACTIONS.length]} cluster-${turn + 1}`,
        status: left % 47 === 1 ? 'failed' : 'success',
        clusterId: clusterIds[turn]!,
        at: Date.now() - left * 10 * MINUTE_MS,
      })
    }
    store.db.run(sql`
      insert into placements (component_id, host_id)
      select component.id, host.id from objects component join objects host using (cluster_id)
      where component.type = 'component' and host.type = 'host'`)
    store.db.run(sql`
      insert into last_results (host_id, run_id, status, at)
      select id, (select max(id) from runs), iif(id % 500 = 7, 'unreachable', 'ok'), ${Date.now() - MINUTE_MS}
      from objects where type = 'host'`)
  })
}
