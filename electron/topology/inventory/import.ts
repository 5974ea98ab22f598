import { and, eq, isNull } from 'drizzle-orm'
import { createHash } from 'node:crypto'
import { isIPv6 } from 'node:net'
import type { ImportPreview, ImportRequest } from '../../../shared/contract/inventory.ts'
import { Refusal, refuseIfAny, type Problem } from '../../../shared/problem.ts'
import { listed } from '../../../shared/words.ts'
import { emptyInventory, reconcile } from '../../formats/inventory/groups.ts'
import type { Inventory } from '../../formats/inventory/model.ts'
import type { InventoryReading } from '../../formats/inventory/read.ts'
import { objects } from '../../store/schema/topology.ts'
import { isAmong } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import { checkClusterName, createCluster } from '../clusters.ts'
import { refuseIfLocked } from '../concerns/locks.ts'
import { leaveCluster } from '../hosts.ts'
import { insertObjects } from '../objects.ts'
import { inventoryChanges } from './difference.ts'
import { loadInventory, saveInventory, type StoredInventory } from './stored.ts'
import { setVaultPassword, wrongPasswords } from './vaults.ts'

const HOST_NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.@+-]{0,252}$/u
const MOST_PROBLEMS = 50

interface ImportPlan extends ImportPreview {
  stored?: StoredInventory
  inventory: Inventory
  create: string[]
  join: number[]
  leave: number[]
}

/** Ansible would read such a name as a pattern, a template or an option of `ssh`. */
function nameProblems({ hosts }: Inventory): Problem[] {
  return hosts
    .filter(({ name }) => !HOST_NAME.test(name) && !isIPv6(name))
    .slice(0, MOST_PROBLEMS)
    .map(({ name, source }) => ({
      file: source,
      message: `"${name}" cannot name a host.`,
      remedy: 'Use letters, digits, "_", "-" and ".", and put the address in ansible_host.',
    }))
}

/** As when hosts are added by hand, a host in no cluster joins if it alone bears the name. */
function freeNamesakes(store: Store, names: readonly string[]): Map<string, number> {
  const free = store.db
    .select({ id: objects.id, name: objects.name })
    .from(objects)
    .where(
      and(
        eq(objects.type, 'host'),
        isNull(objects.clusterId),
        isNull(objects.originalId),
        isAmong(objects.name, names),
      ),
    )
    .all()
  const alone = [...Map.groupBy(free, ({ name }) => name).values()].filter((alike) => alike.length === 1).flat()
  return new Map(alone.map(({ name, id }) => [name, id]))
}

/** The sources replace all groups and variables. A host that was added by hand stays. */
function withHandMadeHosts(imported: Inventory, before: Inventory): Inventory {
  const names = new Set(imported.hosts.map(({ name }) => name))
  const kept = before.hosts.filter(({ name, source }) => source === undefined && !names.has(name))
  return reconcile({ ...imported, hosts: [...imported.hosts, ...kept] })
}

export function planImport(store: Store, request: ImportRequest, reading: InventoryReading): ImportPlan {
  const { into } = request
  if ('name' in into) checkClusterName(store, into.name)
  const stored = 'clusterId' in into ? loadInventory(store, into.clusterId) : undefined
  const empty = reading.inventory.hosts.length === 0 && [
    { message: 'These sources name no host.', remedy: 'Check the paths.' },
  ]
  refuseIfAny(
    [
      ...(empty || []),
      ...nameProblems(reading.inventory),
      ...wrongPasswords(reading.inventory, request.vaultPasswords),
    ],
    'The inventory cannot be imported.',
  )
  const before = stored?.inventory ?? emptyInventory()
  const inventory = withHandMadeHosts(reading.inventory, before)
  const names = new Set(inventory.hosts.map(({ name }) => name))
  const arriving = [...names].filter((name) => !stored?.hosts.has(name))
  const joining = freeNamesakes(store, arriving)
  const joinWarning = `Known hosts in no cluster join this one with their connection settings: ${listed([...joining.keys()])}.`
  return {
    stored,
    inventory,
    create: arriving.filter((name) => !joining.has(name)),
    join: [...joining.values()],
    leave: [...(stored?.hosts.values() ?? [])].filter(({ name }) => !names.has(name)).map(({ id }) => id),
    hostCount: inventory.hosts.length,
    groupCount: inventory.groups.length - emptyInventory().groups.length,
    changes: inventoryChanges(before, inventory),
    warnings: [...reading.warnings, ...(joining.size > 0 ? [{ message: joinWarning }] : [])],
    fingerprint: createHash('sha256')
      .update(JSON.stringify([before, inventory, [...joining]]))
      .digest('hex'),
  }
}

export function importInventory(
  store: Store,
  request: ImportRequest & { storePasswords: boolean; fingerprint?: string },
  reading: InventoryReading,
): ImportPreview & { clusterId: number } {
  return store.transaction(() => {
    const { stored, inventory, create, join, leave, ...preview } = planImport(store, request, reading)
    if (request.fingerprint !== undefined && request.fingerprint !== preview.fingerprint) {
      throw new Refusal(
        'conflict',
        'The sources or the cluster have changed since the preview. Preview the import again.',
      )
    }
    if (stored) refuseIfLocked(store, stored.cluster)
    const clusterId = 'name' in request.into ? createCluster(store, request.into) : request.into.clusterId
    if (leave.length > 0) leaveCluster(store, leave)
    store.db.update(objects).set({ clusterId }).where(isAmong(objects.id, join)).run()
    insertObjects(
      store,
      create.map((name) => ({ type: 'host', name, clusterId })),
    )
    saveInventory(store, clusterId, inventory, request.sources)
    for (const [id, password] of Object.entries(request.storePasswords ? request.vaultPasswords : {})) {
      if (password) setVaultPassword(store, clusterId, id, password)
    }
    return { ...preview, clusterId }
  })
}
