import { LOCAL } from '../../../shared/nodes.ts'
import { runsAnsible, type Bucket, type Plan, type Step } from '../../../shared/plan.ts'
import { Refusal, refuseIfAny, type Problem } from '../../../shared/problem.ts'
import { byCodePoint, listed } from '../../../shared/words.ts'
import type { JobHost } from '../../ansible/playbook-job.ts'
import type { Store } from '../../store/store.ts'
import { clusterRoutingOf } from './cluster-routing.ts'
import { routesOfCluster, routesOfHosts, type RoutedHost } from './host-routes.ts'

type Place = Pick<RoutedHost, 'instanceGroups' | 'value'>

const orConsole = (instanceGroups: string[]): string[] => (instanceGroups.length > 0 ? instanceGroups : [LOCAL])
const keyOf = (instanceGroups: string[]): string => JSON.stringify(orConsole(instanceGroups))

/** Hosts that go to the same instance groups share a bucket, whatever sent them there. */
export function bucketsOf(hosts: string[], placeOf: (host: string) => Place): Bucket[] {
  return [...Map.groupBy(hosts, (host) => keyOf(placeOf(host).instanceGroups))]
    .sort(([left], [right]) => byCodePoint(left, right))
    .map(([, members]) => ({
      instanceGroups: orConsole(placeOf(members[0]!).instanceGroups),
      hosts: members,
      value: members.map((host) => placeOf(host).value).find((value) => value !== null) ?? null,
    }))
}

function splitProblems(steps: Step[], split: boolean): Problem[] {
  const spanning = (rule: Step['split']): string | undefined => {
    const found = steps.filter((step) => step.buckets.length > 1 && step.split === rule)
    const places = found[0]?.buckets.map((each) => `${each.instanceGroups.join(' or ')} (${listed(each.hosts, 3)})`)
    return (
      places &&
      `${listed(
        found.map(({ title }) => `“${title}”`),
        4,
      )} would need ${listed(places, 4)}.`
    )
  }
  const [never, ask] = [spanning('never'), split ? undefined : spanning('ask')]
  return [
    ...(never
      ? [
          {
            message: `${never} Such a step cannot be limited to some of its hosts.`,
            remedy: 'Route its hosts to one instance group that reaches them all.',
          },
        ]
      : []),
    ...(ask
      ? [
          {
            field: 'split',
            message: ask,
            remedy:
              'Allow splitting (--split) if it is safe that run_once, serial and plays on localhost apply once in each instance group.',
          },
        ]
      : []),
  ]
}

function routesOfArrivals(store: Store, { arrivals = [] }: Plan, defaults: string[]): RoutedHost[] {
  const originals = new Map(
    routesOfHosts(
      store,
      arrivals.map(({ originalId }) => originalId),
    ).map((route) => [route.id, route]),
  )
  return arrivals.map(({ name, originalId }) => {
    const route = originals.get(originalId)!
    return { ...route, host: name, instanceGroups: route.instanceGroups.length > 0 ? route.instanceGroups : defaults }
  })
}

/** Gives buckets to the playbook steps that have none, by the routing of the plan's cluster. `split` is the operator's consent. */
export function routePlan(store: Store, plan: Plan, split: boolean): Plan {
  const isOpen = (step: Step): boolean => runsAnsible(step) && step.buckets.length === 0
  if (plan.clusterId === null || !plan.steps.some(isOpen)) return plan
  const { variable, instanceGroups } = clusterRoutingOf(store, plan.clusterId)
  const routes = [...routesOfCluster(store, plan.clusterId), ...routesOfArrivals(store, plan, instanceGroups)]
  if (instanceGroups.length === 0 && routes.every((route) => route.instanceGroups.length === 0)) return plan
  const byName = new Map(routes.map((route) => [route.host, route]))
  const placeOf = (host: string): Place => byName.get(host) ?? { instanceGroups, value: null }
  const hostless = [{ instanceGroups: orConsole(instanceGroups), hosts: [], value: null }]
  const routed = new Map(
    plan.steps
      .filter(isOpen)
      .map((step) => [step, { ...step, buckets: step.hosts.length > 0 ? bucketsOf(step.hosts, placeOf) : hostless }]),
  )
  refuseIfAny(splitProblems([...routed.values()], split), 'The hosts of a step lie in several instance groups.')
  return {
    ...plan,
    steps: plan.steps.map((step) => routed.get(step) ?? step),
    routing: {
      variable,
      ofCluster: true,
      hosts: routes.map(({ host, value, decidedBy }) => ({ host, value, decidedBy })),
    },
  }
}

/**
 * Hosts that an earlier step brought into the cluster, by the bucket that they join. Refuses if one needs an instance
 * group that the step was not launched with, since nobody's permission for that was checked.
 */
export function placeNewcomers(
  store: Store,
  { routing }: Plan,
  step: Step,
  hosts: JobHost[],
): Map<Bucket | undefined, string[]> {
  const placed = new Map<Bucket | undefined, string[]>()
  if (!step.hostsAtMost || (step.buckets.length > 0 && !routing?.ofCluster)) return placed
  const known = new Set(routing?.hosts.map(({ host }) => host) ?? step.hosts)
  const newcomers = routesOfHosts(
    store,
    hosts.filter(({ name }) => !known.has(name)).map(({ id }) => id),
  )
  for (const [key, members] of Map.groupBy(newcomers, ({ instanceGroups }) => keyOf(instanceGroups))) {
    const bucket = step.buckets.find(({ instanceGroups }) => keyOf(instanceGroups) === key)
    const names = members.map(({ host }) => host)
    if (!bucket && !(step.buckets.length === 0 && key === keyOf([]))) {
      const needed = listed(orConsole(members[0]!.instanceGroups))
      throw new Refusal(
        'conflict',
        `The step has come to need ${needed} for ${listed(names)}, which was not checked at launch. Launch it again.`,
      )
    }
    placed.set(bucket, names)
  }
  return placed
}
