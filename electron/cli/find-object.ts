import type { Command } from 'commander'
import type { ClusterSummary } from '../../shared/contract/clusters.ts'
import type { HostSummary } from '../../shared/contract/hosts.ts'
import type { Call } from '../../shared/contract/index.ts'
import { GROUP_RULES } from '../../shared/host-groups.ts'
import type { HostGroupType } from '../../shared/model.ts'
import { Refusal, refuseIfAny } from '../../shared/problem.ts'
import { listed } from '../../shared/words.ts'
import { readHostList } from '../formats/host-list.ts'

export function findNamed<Item>(
  items: readonly Item[],
  nameOf: (item: Item) => string,
  wanted: string,
  what: string,
): Item {
  const found = items.find((item) => nameOf(item) === wanted)
  if (found) return found
  const choices = items.length > 0 ? `Choose from ${listed(items.map(nameOf), 20)}.` : 'There are none.'
  throw new Refusal('not-found', `No ${what} is named ${wanted}. ${choices}`)
}

export async function findCluster(call: Call, wanted: string): Promise<ClusterSummary> {
  return findNamed(await call('clusters.list', {}), ({ name }) => name, wanted, 'cluster')
}

export async function findProviderId(call: Call, wanted: string): Promise<number> {
  return findNamed(await call('providers.list', {}), ({ name }) => name, wanted, 'provider').id
}

/** Hosts by name or range: in one cluster, in none (null), or anywhere. Where a name is not enough, `id=12` names one. */
export async function findHosts(
  call: Call,
  wanted: readonly string[],
  clusterId?: number | null,
  /** For a `machine`, a host and its duplicates are all one. */
  meaning: 'record' | 'machine' = 'record',
): Promise<HostSummary[]> {
  const { names, problems } = readHostList(wanted.join('\n'))
  refuseIfAny(problems, 'The list of hosts cannot be read.')
  const hosts = await call('hosts.list', { clusterId })
  const known = new Map([...Map.groupBy(hosts, ({ name }) => name), ...Map.groupBy(hosts, ({ id }) => `id=${id}`)])
  const unknown = names.filter((name) => !known.has(name))
  const where = clusterId === undefined ? '' : clusterId === null ? ' outside a cluster' : ' of the cluster'
  if (unknown.length > 0) throw new Refusal('not-found', `No host${where} is named ${listed(unknown)}.`)
  return names.map((name) => {
    const alike = known.get(name)!
    const meant = new Set(alike.map(({ id, originalId }) => (meaning === 'machine' ? (originalId ?? id) : id)))
    if (meant.size === 1) return alike[0]!
    const choices = alike.map(({ id, cluster }) => `id=${id} (in ${cluster?.name ?? 'no cluster'})`)
    throw new Refusal('invalid', `${name} could mean ${listed(choices)}. Name one of them, or its cluster.`)
  })
}

export interface ObjectNames {
  cluster?: string
  /** A service's name, or `service.component`. */
  service?: string
  host?: string
  provider?: string
}

/** Adds the options that arrive as `ObjectNames`. */
export function namingObject(command: Command): Command {
  return command
    .option('-c, --cluster <name>', 'the cluster')
    .option('-s, --service <name>', 'a SERVICE or SERVICE.COMPONENT of that cluster')
    .option('--host <name>', 'a host')
    .option('--provider <name>', 'a host provider')
}

/** The id of the most specific object that is named. */
export async function findObjectId(call: Call, { cluster, service, host, provider }: ObjectNames): Promise<number> {
  const clusterId = cluster === undefined ? undefined : (await findCluster(call, cluster)).id
  if (host !== undefined) {
    const [found, another] = await findHosts(call, [host], clusterId)
    if (!found || another) throw new Refusal('invalid', 'Name exactly one host.')
    return found.id
  }
  if (provider !== undefined) {
    if (clusterId !== undefined) throw new Refusal('invalid', 'Name a cluster or a provider, not both.')
    return findProviderId(call, provider)
  }
  if (clusterId === undefined) throw new Refusal('invalid', 'Name a cluster, a provider or a host.')
  if (service === undefined) return clusterId
  const members = (await call('services.list', { clusterId })).flatMap((added) => [added, ...added.components])
  return findNamed(members, ({ key }) => key, service, 'service or component').id
}

export interface GroupNames extends ObjectNames {
  group?: string
}

/** The object that is named, and its group of that type if one is named too. */
export async function findTarget(
  call: Call,
  names: GroupNames,
  type: HostGroupType,
): Promise<{ objectId: number; groupId?: number }> {
  const objectId = await findObjectId(call, names)
  if (names.group === undefined) return { objectId }
  const groups = (await call('hostGroups.list', { ownerId: objectId })).filter((group) => group.type === type)
  return { objectId, groupId: findNamed(groups, ({ name }) => name, names.group, GROUP_RULES[type].noun).id }
}
