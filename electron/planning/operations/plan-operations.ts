import { and, eq } from 'drizzle-orm'
import { join } from 'node:path'
import type { Step } from '../../../shared/plan.ts'
import { Refusal } from '../../../shared/problem.ts'
import type { OperationsRequest } from '../../../shared/tdp.ts'
import { listed } from '../../../shared/words.ts'
import { requireAnsible } from '../../ansible/installations.ts'
import { PLAYBOOKS_FOLDER } from '../../bundles/tdp/model.ts'
import { hostsOfGroup, indexGroups } from '../../formats/inventory/groups.ts'
import { objects } from '../../store/schema/topology.ts'
import type { Store } from '../../store/store.ts'
import { readObjects } from '../../topology/objects.ts'
import { requireVaultPasswords } from '../../topology/inventory/vaults.ts'
import { variableWarnings } from '../../topology/tdp-variables/for-run.ts'
import { readTdpCluster, type TdpCluster } from '../../topology/tdp/clusters.ts'
import type { Earlier, Planned } from '../run-kind.ts'
import { clusterRows, sameRows } from './cluster-rows.ts'
import { delegateHosts, reachOf, type Reach } from './playbook-reach.ts'
import { checkReadiness } from './readiness.ts'
import { libraryOf, type Site } from './site.ts'
import { stagesOf, type Stage } from './stages.ts'
import type { OperationsState } from './state.ts'
import { edgesOf, stepsOf } from './steps.ts'

function reachesOf({ catalogue }: TdpCluster, site: Site, operations: Set<string>): Map<string, Reach> {
  const library = libraryOf(site)
  return new Map(
    [...operations].map((name) => {
      const { root } = site.collections[catalogue.operations.get(name)!.playbook!.collection]!
      return [name, reachOf(join(root, PLAYBOOKS_FOLDER, `${name}.yml`), library)]
    }),
  )
}

/** A target that only Ansible can work out counts as every host. */
function delegatedHostsOf({ inventory }: TdpCluster, reaches: Map<string, Reach>): Map<string, string[]> {
  const groups = indexGroups(inventory)
  const anyHost = ['localhost', ...inventory.hosts.map(({ name }) => name)]
  const hostsOf = (delegate: string): string[] =>
    delegateHosts(delegate, (name) => hostsOfGroup(groups, name)) ?? anyHost
  return new Map([...reaches].map(([operation, { delegates }]) => [operation, [...delegates].flatMap(hostsOf)]))
}

function hostlessWarnings({ catalogue }: TdpCluster, stages: Stage[], steps: Step[]): string[] {
  const hostless = stages
    .map(([{ operation }]) => operation)
    .filter((operation, index) => steps[index]!.type === 'noop' && catalogue.operations.get(operation)!.playbook)
  return hostless.length > 0 ? [`These operations match no host, and do nothing: ${listed(hostless, 4)}.`] : []
}

export async function planOperations(
  store: Store,
  request: OperationsRequest,
  earlier?: Earlier<OperationsState>,
): Promise<Planned<OperationsState>> {
  const { clusterId, vaultPasswords = {} } = request
  const cluster = readTdpCluster(store, clusterId)
  const { catalogue, collections } = cluster
  const { rows, title, asWritten, warnings, resumes } = earlier
    ? sameRows(cluster, earlier)
    : clusterRows(store, cluster, request.selection)
  const stages = stagesOf(catalogue, rows, request.restartTogether)
  const steps = stepsOf(
    catalogue,
    stages,
    cluster.inventory.hosts.map(({ name }) => name),
  )
  if (steps.length === 0) throw new Refusal('invalid', 'None of the selected operations runs on these hosts.')
  requireVaultPasswords(store, clusterId, vaultPasswords)

  const executable = await requireAnsible(store, cluster.ansible ?? undefined)
  const site = { folder: cluster.siteFolder ?? collections[0]!.root, executable, collections }
  const played = stages.filter((_, index) => steps[index]!.type === 'ansible').map(([{ operation }]) => operation)
  const reaches = reachesOf(cluster, site, new Set(played))
  const doubts = await checkReadiness(site, catalogue.collections, reaches)
  const delegated = delegatedHostsOf(cluster, reaches)
  const serial = asWritten || request.serial === true
  const edges = edgesOf(catalogue, stages, steps, { serial, delegatedHosts: (name) => delegated.get(name) ?? [] })

  const members = readObjects(store, and(eq(objects.clusterId, clusterId), eq(objects.type, 'host')))
  const touched = new Set([...steps.flatMap(({ hosts }) => hosts), ...[...delegated.values()].flat()])
  const work = stages.map((stage, index) => {
    const collection = catalogue.operations.get(stage[0].operation)?.playbook?.collection ?? null
    return [steps[index]!.id, { stage, collection }]
  })
  return {
    plan: {
      title,
      clusterId,
      steps,
      edges,
      resumes,
      warnings: [
        ...warnings,
        ...hostlessWarnings(cluster, stages, steps),
        ...doubts,
        ...variableWarnings(store, cluster),
      ],
    },
    state: { clusterId, site, steps: Object.fromEntries(work), asWritten, vaultPasswords },
    objectId: clusterId,
    machines: members
      .filter(({ name }) => touched.has(name))
      .map(({ id, originalId, name }) => ({ id: originalId ?? id, name })),
  }
}
