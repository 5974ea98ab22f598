import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import type { Connection, ConnectionTest } from '../../shared/connection.ts'
import { Refusal } from '../../shared/problem.ts'
import { mappingOf, type Mapping } from '../../shared/value.ts'
import { writeYaml } from '../formats/yaml/write.ts'
import { resourcePath } from '../platform/installation.ts'
import type { Store } from '../store/store.ts'
import { holdsInventory } from '../topology/host-names.ts'
import { getObjects } from '../topology/objects.ts'
import { defaultConnection, requireConnections, type HostConnection } from './connections.ts'
import type { PlaybookEvent } from './events.ts'
import { jobInventory } from './inventory/job-inventory.ts'
import { createJobFolder, type JobFolder } from './job-folder.ts'
import type { PlaybookJob } from './playbook-job.ts'
import type { Remote } from './playbook-launch.ts'
import { runPlaybook } from './run-playbook.ts'
import { diagnose } from './ssh/diagnosis.ts'
import { lastOfferedKey, replaceHostKey, type OfferedKey } from './ssh/host-keys.ts'

const TASK_SECONDS = 60
const UNFAMILIAR = { message: 'The test failed.', remedy: 'The details say what SSH or Ansible reported.' }

/** The variables that a job's inventory would give these hosts, by id. Files that they name go into `privateDir`. */
export type InventoryVariables = (
  store: Store,
  hostIds: number[],
  privateDir: string,
) => { byHost: Map<number, Mapping>; secrets: string[] }

/** What a host's jobs know of it beyond its connection settings. */
export interface TestSetting {
  variables?: InventoryVariables
  /** By host id, for the hosts whose jobs run on an execution node. */
  remotes?: ReadonlyMap<number, Remote>
}

type Failure = Extract<PlaybookEvent, { type: 'result' }>
type Tested = ConnectionTest & { hostKey: OfferedKey | null }

function usesBecome({ become, becomeMethod, becomeUser, becomePassword }: Connection): boolean {
  return become ?? Boolean(becomeMethod ?? becomeUser ?? becomePassword)
}

function findings(
  connection: Connection,
  failure: Pick<Failure, 'status' | 'message'> | undefined,
): Omit<ConnectionTest, 'hostId' | 'host' | 'hostKey'> {
  if (failure) {
    const status = failure.status === 'unreachable' ? 'unreachable' : 'failed'
    return {
      status,
      detail: failure.message.replaceAll('\r', ''),
      keyRefused: false,
      ...(diagnose(failure.message, connection) ?? UNFAMILIAR),
    }
  }
  const reached = connection.local ? 'Tasks run on this machine' : 'Logged in and ran Python'
  const message = usesBecome(connection) ? `${reached}, also as another user.` : `${reached}.`
  return { status: 'ok', message, remedy: null, detail: '', keyRefused: false }
}

/** Hosts that can share one inventory: that of a plain or TDP cluster, or else one made for the test. */
interface Round {
  hosts: HostConnection[]
  clusterId?: number
}

function roundsOf(store: Store, hosts: HostConnection[]): Round[] {
  const clusters = getObjects(store, [...new Set(hosts.flatMap(({ clusterId }) => clusterId ?? []))])
  const imported = new Set<number | null>(clusters.filter(holdsInventory).map(({ id }) => id))
  // One inventory cannot hold two hosts of the same name.
  const rounds: Round[] = []
  const others = hosts.filter(({ clusterId }) => !imported.has(clusterId))
  for (const namesakes of Map.groupBy(others, ({ name }) => name).values()) {
    namesakes.forEach((host, round) => (rounds[round] ??= { hosts: [] }).hosts.push(host))
  }
  const membersOf = Map.groupBy(hosts, ({ clusterId }) => clusterId)
  return [...rounds, ...[...imported].map((clusterId) => ({ clusterId: clusterId!, hosts: membersOf.get(clusterId)! }))]
}

/** A cluster's inventory is given whole, since a host's address may be a template that names other hosts. */
function inventoryFor(
  store: Store,
  { hosts, clusterId }: Round,
  nodes: Mapping,
): Pick<PlaybookJob, 'inventory' | 'inventoryFiles' | 'vaultPasswords' | 'secrets' | 'limit'> {
  if (clusterId === undefined) return { inventory: { all: { hosts: nodes } }, secrets: [] }
  const limit = hosts.map(({ name }) => name)
  const job = jobInventory(store, clusterId, { evenDisabled: limit })
  const source = writeYaml({ ungrouped: { hosts: nodes } })
  return { ...job, limit, inventoryFiles: { ...job.inventoryFiles, 'sources/test/inventory.yml': source } }
}

async function testTogether(
  store: Store,
  round: Round,
  { privateDir, noteProcess }: JobFolder,
  { variables, remotes }: TestSetting,
): Promise<Tested[]> {
  const { hosts } = round
  const defaults = defaultConnection(store)
  const given = variables?.(
    store,
    hosts.map(({ id }) => id),
    privateDir,
  )
  const nodes = hosts.map(({ id, name, connection }): [string, Mapping] => [
    name,
    { ...given?.byHost.get(id), windlass_tests_become: usesBecome({ ...defaults, ...connection }) },
  ])
  const keyLogOf = ({ id }: { id: number }): string => join(privateDir, `${id}.keys`)
  const failures = new Map<string, Failure>()
  const inventory = inventoryFor(store, round, mappingOf(nodes))
  const outcome = await runPlaybook(
    store,
    {
      projectDir: privateDir,
      playbooks: [resourcePath('ansible', 'test-connection.yml')],
      ...inventory,
      hosts,
      extraVars: {},
      env: { ANSIBLE_TASK_TIMEOUT: String(TASK_SECONDS), ANSIBLE_SSH_RETRIES: '0' },
      secrets: [...inventory.secrets, ...(given?.secrets ?? [])],
    },
    {
      privateDir,
      keyLogOf,
      remote: remotes?.get(hosts[0]!.id),
      signal: new AbortController().signal,
      started: noteProcess,
      output() {},
      event(event) {
        if (event.type === 'result' && (event.status === 'failed' || event.status === 'unreachable'))
          failures.set(event.host, event)
      },
    },
  )
  const untested = { status: 'failed', message: outcome.reason ?? 'Ansible did not try this host.' } as const
  return hosts.map((host) => ({
    hostId: host.id,
    host: host.name,
    hostKey: lastOfferedKey(keyLogOf(host)) ?? null,
    ...findings(
      { ...defaults, ...host.connection },
      failures.get(host.name) ?? (Object.hasOwn(outcome.hosts, host.name) ? undefined : untested),
    ),
  }))
}

/** Reaches the hosts through Ansible, as a job does, but over new connections. */
export async function testConnections(
  store: Store,
  hostIds: readonly number[],
  setting: TestSetting = {},
): Promise<Tested[]> {
  const results: Tested[][] = []
  const byPlace = Map.groupBy(requireConnections(store, hostIds), ({ id }) => setting.remotes?.get(id)?.instanceGroup)
  for (const round of [...byPlace.values()].flatMap((hosts) => roundsOf(store, hosts))) {
    const folder = createJobFolder(store.dataDir, randomUUID())
    try {
      results.push(await testTogether(store, round, folder, setting))
    } finally {
      folder.remove()
    }
  }
  return results.flat()
}

/** Trusts only the key that the operator saw: the host is asked again, and must offer the same one. */
export async function trustHostKey(
  store: Store,
  hostId: number,
  fingerprint: string,
  setting: TestSetting = {},
): Promise<ConnectionTest> {
  const test = async (): Promise<Tested> => (await testConnections(store, [hostId], setting))[0]!
  const before = await test()
  if (before.hostKey?.fingerprint !== fingerprint) {
    const offered = before.hostKey ? `It offers ${before.hostKey.fingerprint}.` : before.message
    throw new Refusal(
      'conflict',
      `${before.host} does not offer the key ${fingerprint}, so nothing was trusted. ${offered}`,
    )
  }
  if (!before.keyRefused) return before
  await replaceHostKey(store, before.hostKey, setting.remotes?.get(hostId)?.instanceGroup)
  return test()
}
