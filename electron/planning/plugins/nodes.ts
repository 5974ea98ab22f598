import { join } from 'node:path'
import type { Platform } from '../../../shared/plugins.ts'
import type { GivenVaultPasswords } from '../../../shared/vault.ts'
import { jobInventory, type JobInventory } from '../../ansible/inventory/job-inventory.ts'
import type { JobHost } from '../../ansible/playbook-job.ts'
import { MASTER, type Task } from '../../bundles/fuel/model.ts'
import { hostsOfGroup, indexGroups } from '../../formats/inventory/groups.ts'
import { compilePythonRegex } from '../../formats/python-regex.ts'
import type { Store } from '../../store/store.ts'
import { loadInventory } from '../../topology/inventory/stored.ts'
import { componentsOf, mappedHostIds, readTopology } from '../../topology/cluster-topology.ts'
import { getObject, type TopologyObject } from '../../topology/objects.ts'
import { Handover } from '../actions/handover.ts'
import { hostNodes } from '../actions/nodes.ts'
import { readScope } from '../actions/scope.ts'

export interface Node extends JobHost {
  /** For a duplicate, its original's id. */
  machineId: number
  roles: string[]
}

/** The hosts of a cluster that take part in runs, in order of id. */
export interface Nodes {
  all: Node[]
  master: Node | undefined
}

type Role = [name: string, hostIds: Iterable<number>]

function rolesOfInventory(store: Store, clusterId: number): Role[] {
  const { inventory, hosts } = loadInventory(store, clusterId)
  const index = indexGroups(inventory)
  return inventory.groups.map(({ name }) => [name, hostsOfGroup(index, name).map((host) => hosts.get(host)!.id)])
}

export function readNodes(store: Store, clusterId: number, { masterHostId }: Platform): Nodes {
  const topology = readTopology(store, clusterId)
  const roles: Role[] =
    topology.cluster.clusterKind === 'adcm'
      ? [
          ...topology.services.map(({ name, components }): Role => [name, mappedHostIds(components)]),
          ...componentsOf(topology).flatMap(({ name, prototype, hostIds }): Role[] => [
            [name, hostIds],
            [prototype.key, hostIds],
          ]),
        ]
      : rolesOfInventory(store, clusterId)
  const held = Map.groupBy(
    roles.flatMap(([role, hostIds]) => [...hostIds].map((id) => ({ id, role }))),
    ({ id }) => id,
  )
  const all = [...topology.hosts.values()]
    .filter(({ enabled, maintenance }) => enabled && maintenance !== 'on')
    .map(({ id, name, originalId }) => ({
      id,
      name,
      machineId: originalId ?? id,
      roles: [...new Set(held.get(id)?.map(({ role }) => role))],
    }))
  return { all, master: all.find(({ id }) => id === masterHostId) }
}

/** A group that happens to be called `master` does not stand for the master. */
export function nodesOfRole({ all, master }: Nodes, role: string): Node[] {
  if (role === MASTER) return master ? [master] : []
  if (!/^\/.*\/$/.test(role)) return all.filter(({ roles }) => roles.includes(role))
  const pattern = compilePythonRegex(role.slice(1, -1))
  const matching = new Set([...new Set(all.flatMap(({ roles }) => roles))].filter((name) => pattern.match(name)))
  return all.filter(({ roles }) => roles.some((name) => matching.has(name)))
}

export function nodesOfTask(nodes: Nodes, { roles }: Task): Node[] {
  if (roles === '*') return nodes.all.filter((node) => node !== nodes.master)
  const chosen = new Set(roles.flatMap((role) => nodesOfRole(nodes, role)))
  return nodes.all.filter((node) => chosen.has(node))
}

/** How Ansible reaches the hosts of any kind of cluster. */
export function clusterAccess(
  store: Store,
  clusterId: number,
  privateDir: string,
  vaultPasswords?: GivenVaultPasswords,
): JobInventory {
  if (getObject(store, clusterId).clusterKind !== 'adcm') return jobInventory(store, clusterId, { vaultPasswords })
  return hostAccess(store, readScope(store, clusterId).hosts, privateDir)
}

/** How Ansible reaches hosts that belong to no imported inventory. */
export function hostAccess(store: Store, hosts: TopologyObject[], privateDir: string): JobInventory {
  const handover = new Handover(join(privateDir, 'files'))
  const inventory = { all: { hosts: hostNodes(store, hosts, handover) } }
  handover.writeFiles()
  return {
    inventory,
    inventoryFiles: {},
    hosts: hosts.map(({ id, name }) => ({ id, name })),
    vaultPasswords: [],
    secrets: [...handover.secrets],
  }
}
