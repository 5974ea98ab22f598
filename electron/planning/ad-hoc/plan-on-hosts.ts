import { newStep, type Step } from '../../../shared/plan.ts'
import { Refusal } from '../../../shared/problem.ts'
import { counted, listed } from '../../../shared/words.ts'
import type { JobHost } from '../../ansible/playbook-job.ts'
import type { Store } from '../../store/store.ts'
import { getObjects } from '../../topology/objects.ts'
import { routesOfHosts, type RoutedHost } from '../placement/host-routes.ts'
import type { Planned } from '../run-kind.ts'

/** Hosts that one job can reach: they share an inventory and a route, and no two bear one name. */
export interface Party {
  clusterId: number | null
  hosts: JobHost[]
}

type Member = RoutedHost & { clusterId: number | null }

interface Errand {
  title: string
  details: string[]
  hasNoCheckMode?: boolean
}

function partiesOf(members: Member[]): Member[][] {
  const seen = new Map<string, number>()
  const keyOf = ({ clusterId, host, value, instanceGroups }: Member): string => {
    const namesake = seen.get(`${clusterId} ${host}`) ?? 0
    seen.set(`${clusterId} ${host}`, namesake + 1)
    return JSON.stringify([clusterId, value, instanceGroups, namesake])
  }
  return [...Map.groupBy(members, keyOf).values()]
}

function stepFor(members: Member[], id: string, place: string, errand: Errand): Step {
  const { instanceGroups, value } = members[0]!
  const hosts = members.map(({ host }) => host)
  const buckets = instanceGroups.length > 0 ? [{ instanceGroups, hosts, value }] : []
  const title = buckets.length > 0 ? `${place}, from ${instanceGroups.join(' or ')}` : place
  return newStep({ ...errand, id, title, type: 'ansible', hosts, buckets, onFailure: 'branch', split: 'allowed' })
}

/** Independent steps, so that a failure in one cluster keeps nothing from the others. The state is by step id. */
export function planOnHosts(store: Store, hostIds: number[], errand: Errand): Planned<Record<string, Party>> {
  const { chosen = [], disabled = [] } = Object.groupBy(getObjects(store, hostIds, 'host'), ({ enabled }) =>
    enabled ? 'chosen' : 'disabled',
  )
  const leftOut = listed(disabled.map(({ name }) => name))
  if (chosen.length === 0) throw new Refusal('invalid', `Runs leave out disabled hosts. Enable ${leftOut} first.`)
  const clusterOf = new Map(chosen.map(({ id, clusterId }) => [id, clusterId]))
  const clusterIds = [...new Set(clusterOf.values())]
  const clusters = getObjects(
    store,
    clusterIds.filter((id) => id !== null),
  )
  const names = new Map<number | null, string>(clusters.map(({ id, name }) => [id, name]))
  const routes = routesOfHosts(store, [...clusterOf.keys()])
  const parties = partiesOf(routes.map((route) => ({ ...route, clusterId: clusterOf.get(route.id)! })))
  const steps = parties.map((members, index) =>
    stepFor(members, String(index + 1), names.get(members[0]!.clusterId) ?? 'Hosts in no cluster', errand),
  )
  const only = chosen.length === 1 ? chosen[0] : undefined
  const clusterId = clusterIds.length === 1 ? clusterIds[0]! : null
  const isRouted = steps.some(({ buckets }) => buckets.length > 0)
  return {
    plan: {
      title: `${errand.title} on ${only?.name ?? counted(chosen.length, 'host')}`,
      intent: errand.title,
      clusterId,
      steps,
      edges: [],
      warnings: disabled.length > 0 ? [`Disabled, and so left out: ${leftOut}.`] : [],
      routing: isRouted
        ? { variable: null, hosts: routes.map(({ host, value, decidedBy }) => ({ host, value, decidedBy })) }
        : undefined,
    },
    objectId: only?.id ?? clusterId,
    state: Object.fromEntries(
      parties.map((members, index) => [
        steps[index]!.id,
        { clusterId: members[0]!.clusterId, hosts: members.map(({ id, host }) => ({ id, name: host })) },
      ]),
    ),
  }
}
