import assert from 'node:assert/strict'
import { randomBytes, randomUUID } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { loadBundle } from '../../electron/bundles/library.ts'
import { hostManage } from '../../electron/internal-scripts/host-manage.ts'
import { resourcePath } from '../../electron/platform/installation.ts'
import { KEY_BYTES } from '../../electron/store/sealer.ts'
import { openStore, type Store } from '../../electron/store/store.ts'
import { createCluster } from '../../electron/topology/clusters.ts'
import { createGroup } from '../../electron/topology/host-groups/groups.ts'
import { getObject, insertObjects } from '../../electron/topology/objects.ts'
import { addServices } from '../../electron/topology/services.ts'
import { hostGroupType } from '../../shared/model.ts'
import { interleaved, timed, type Benchmark } from './harness.ts'

const SIZES = { tiny: [200, 1], default: [10_000, 7], full: [10_000, 21] } as const

interface Estate {
  store: Store
  umbrellaId: number
  groupIds: number[]
  originals: { id: number; name: string }[]
}

async function buildEstate(store: Store, hosts: number): Promise<Estate> {
  const { id: bundleId } = await loadBundle(store, resourcePath('demo', 'watchtower'))
  const umbrellaId = createCluster(store, { name: 'umbrella', bundleId })
  addServices(store, umbrellaId, ['monitoring'])
  const clusterId = createCluster(store, { name: 'source' })
  const names = Array.from({ length: hosts }, (_, index) => `host-${index}.example.org`)
  const ids = insertObjects(
    store,
    names.map((name) => ({ type: 'host', name, clusterId })),
  )
  const groupIds = hostGroupType.options.map(
    (type) => createGroup(store, { type, ownerId: umbrellaId, name: 'source', description: '' }).id,
  )
  return { store, umbrellaId, groupIds, originals: ids.map((id, index) => ({ id, name: names[index]! })) }
}

/** The script, and the sealing of the delta that a run then stores. */
function addDuplicates({ store, umbrellaId, originals }: Estate): void {
  const { delta } = store.transaction(() =>
    hostManage({
      store,
      owner: getObject(store, umbrellaId),
      action: { displayName: 'Register', mappingRules: [] },
      delta: { add: [], remove: [] },
      params: {
        operation: 'add_duplicates',
        source: [{ type: 'cluster', cluster_name: 'source' }],
        mapping_rules: [{ service: 'monitoring', component: 'agent', action: 'add' }],
        groups: hostGroupType.options.map((type) => ({ type, name: 'source' })),
      },
    }),
  )
  store.seal(delta)
  assert.equal(delta?.add.length, originals.length)
}

function insertBare({ store, umbrellaId, groupIds, originals }: Estate): void {
  const sqlite = store.db.$client
  const host = sqlite.prepare(
    "insert into objects (type, name, description, uuid, cluster_id, original_id) values ('host', ?, ?, ?, ?, ?)",
  )
  const member = sqlite.prepare('insert into host_group_members (group_id, host_id) values (?, ?)')
  sqlite.transaction(() => {
    for (const { id, name } of originals) {
      const { lastInsertRowid } = host.run(name, `Copied from ${name}`, randomUUID(), umbrellaId, id)
      for (const groupId of groupIds) member.run(groupId, lastInsertRowid)
    }
  })()
}

/** Each measurement has a new database. */
async function measure(hosts: number, work: (estate: Estate) => void): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), 'windlass-bench-'))
  const store = openStore(folder, { bytes: randomBytes(KEY_BYTES), location: 'file' })
  try {
    const estate = await buildEstate(store, hosts)
    const elapsed = await timed(() => work(estate))
    assert.equal(store.db.$client.prepare('select count(*) from host_group_members').pluck().get(), 2 * hosts)
    return elapsed
  } finally {
    store.close()
    rmSync(folder, { recursive: true })
  }
}

export const benchmark: Benchmark = async (size) => {
  const [hosts, rounds] = SIZES[size]
  const medians = await interleaved(rounds, {
    windlass: () => measure(hosts, addDuplicates),
    sqlite: () => measure(hosts, insertBare),
  })
  return {
    method:
      'add_duplicates with a mapping rule and two groups ÷ bare SQLite inserting the same rows in one transaction',
    ratio: medians.windlass / medians.sqlite,
    medians,
    hosts,
    rounds,
  }
}
