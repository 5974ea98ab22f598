import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { LOCAL } from '../../../shared/nodes.ts'
import { instanceGroupsOf } from '../../../shared/plan.ts'
import { Refusal } from '../../../shared/problem.ts'
import { mappingOf, type Mapping } from '../../../shared/value.ts'
import { listed } from '../../../shared/words.ts'
import type { JobInventory } from '../../ansible/inventory/job-inventory.ts'
import { createJobFolder } from '../../ansible/job-folder.ts'
import type { Remote } from '../../ansible/playbook-launch.ts'
import { runPlaybook } from '../../ansible/run-playbook.ts'
import { remotesOf } from '../../planning/placement/host-routes.ts'
import { clusterAccess, hostAccess } from '../../planning/plugins/nodes.ts'
import type { RebootOrder } from '../../planning/reboot/order.ts'
import { resourcePath } from '../../platform/installation.ts'
import type { RebootRow } from '../../store/schema/reboots.ts'
import { getObjects, type TopologyObject } from '../../topology/objects.ts'
import type { Execution } from '../executors.ts'

export interface Reboot extends Execution {
  order: RebootOrder
}

/** One playbook of `resources/ansible/reboot`, on some of the step's hosts. */
export interface Visit {
  playbook: string
  rows: readonly RebootRow[]
  /** Given the hosts of one start of Ansible, by their names in its inventory. */
  variables: (rows: ReadonlyMap<string, RebootRow>) => Mapping
  signal: AbortSignal
  heard: (row: RebootRow, result: 'ok' | 'failed' | 'unreachable', message: string) => void
}

/** Hosts that share an inventory and a place to be reached from. */
interface Party {
  hosts: TopologyObject[]
  remote: Remote | undefined
}

function partiesOf({ run: { store, plan } }: Reboot, hostIds: number[]): Party[] {
  const remotes = remotesOf(store, hostIds)
  const groupOf = ({ id }: TopologyObject): string => remotes.get(id)?.instanceGroup ?? LOCAL
  const hosts = getObjects(store, hostIds, 'host')
  const allowed = new Set(instanceGroupsOf(plan))
  const moved = hosts.filter((host) => !allowed.has(groupOf(host))).map(({ name }) => name)
  if (moved.length > 0) throw new Refusal('conflict', `The routing of ${listed(moved)} has changed since the launch.`)
  const parties = Map.groupBy(hosts, (host) => `${host.clusterId} ${groupOf(host)}`)
  return [...parties.values()].map((members) => ({ hosts: members, remote: remotes.get(members[0]!.id) }))
}

function accessTo({ run: { store }, order }: Reboot, hosts: TopologyObject[], privateDir: string): JobInventory {
  const { clusterId } = hosts[0]!
  const access =
    clusterId === null
      ? hostAccess(store, hosts, privateDir)
      : clusterAccess(store, clusterId, privateDir, order.vaultPasswords)
  // A name that the inventory has lost would be taken for an address.
  const known = new Set(access.hosts.map(({ id }) => id))
  const gone = hosts.filter(({ id }) => !known.has(id)).map(({ name }) => name)
  if (gone.length > 0) throw new Refusal('conflict', `The cluster no longer has an enabled host named ${listed(gone)}.`)
  const targets = { hosts: mappingOf(hosts.map(({ name }) => [name, {}])) }
  return { ...access, hosts, inventory: { ...access.inventory, windlass_reboot_targets: targets } }
}

async function visitParty(reboot: Reboot, visit: Visit, { hosts, remote }: Party): Promise<void> {
  const { store } = reboot.run
  const byId = new Map(visit.rows.map((row) => [row.hostId, row]))
  const rows = new Map(hosts.map(({ id, name }) => [name, byId.get(id)!]))
  const unheard = new Set(rows.values())
  const projectDir = resourcePath('ansible', 'reboot')
  const { privateDir, noteProcess, remove } = createJobFolder(store.dataDir, randomUUID())
  try {
    const { status, reason } = await runPlaybook(
      store,
      {
        ...accessTo(reboot, hosts, privateDir),
        projectDir,
        playbooks: [join(projectDir, visit.playbook)],
        extraVars: visit.variables(rows),
        env: { ANSIBLE_SSH_RETRIES: '0' },
      },
      {
        privateDir,
        remote,
        mostForks: reboot.seat.forks,
        signal: visit.signal,
        started: noteProcess,
        output() {},
        event(event) {
          if (event.type !== 'result' || event.status === 'skipped' || visit.signal.aborted) return
          const row = rows.get(event.host)!
          unheard.delete(row)
          visit.heard(
            row,
            event.status === 'failed' || event.status === 'unreachable' ? event.status : 'ok',
            event.message,
          )
        },
      },
    )
    if (status !== 'cancelled' && unheard.size > 0) reboot.log.writeLines([reason ?? 'Ansible passed over some hosts.'])
  } finally {
    remove()
  }
}

/** Runs the playbook wherever each host is routed. It settles only once every process is gone. */
export async function visitHosts(reboot: Reboot, visit: Visit): Promise<void> {
  const parties = partiesOf(
    reboot,
    visit.rows.map(({ hostId }) => hostId),
  )
  const endings = await Promise.allSettled(parties.map((party) => visitParty(reboot, visit, party)))
  reboot.signal.throwIfAborted()
  for (const ending of endings) if (ending.status === 'rejected' && !visit.signal.aborted) throw ending.reason
}
