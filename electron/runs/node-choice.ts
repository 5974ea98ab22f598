import { counted } from '../../shared/words.ts'
import type { StoredGroup } from '../ansible/remote/instance-groups.ts'
import { capacityOf, isHealthy, type StoredNode } from '../ansible/remote/nodes.ts'
import type { Seat } from './capacity.ts'

/** A job takes one unit of capacity for each fork, and one for Ansible itself. */
export function loadOf(jobs: readonly { forks: number }[]): number {
  return jobs.reduce((load, { forks }) => load + forks + 1, 0)
}

export function hasHealthyNode({ nodes }: StoredGroup): boolean {
  return nodes.some((node) => node.enabled && isHealthy(node))
}

/** The node with the most capacity left, or else the largest idle one, even if the job is too big for it. */
function bestNode(nodes: StoredNode[], forks: number, seats: readonly Seat[]): StoredNode | undefined {
  const ranked = nodes
    .map((node) => {
      const own = seats.filter((seat) => seat.node?.id === node.id)
      return { node, jobs: own.length, left: capacityOf(node) - loadOf([...own, { forks }]) }
    })
    .sort((a, b) => b.left - a.left || a.jobs - b.jobs)
  return (ranked.find(({ left }) => left >= 0) ?? ranked.find(({ jobs }) => jobs === 0))?.node
}

/** A place for a job in the group, or what it must wait for. Unhealthy nodes are tried only as a `lastResort`. */
export function seatInGroup(
  group: StoredGroup,
  wanted: number,
  taken: readonly Seat[],
  lastResort: boolean,
): Seat | string {
  const { name, maxJobs, maxForks } = group
  const own = taken.filter((seat) => seat.instanceGroup === name)
  const usable = group.nodes.filter((node) => node.enabled && (lastResort || isHealthy(node)))
  if (usable.length === 0) return `${lastResort ? 'an enabled' : 'a healthy'} node in ${name}`
  if (maxJobs !== null && own.length >= maxJobs)
    return `a free job slot in ${name} (${counted(maxJobs, 'job')} at a time)`
  // A job that wants more forks than the group or its nodes will ever have makes do with those.
  const most = Math.min(maxForks ?? Infinity, Math.max(...usable.map(capacityOf)) || Infinity)
  const forks = Math.max(1, Math.min(wanted, most - 1))
  if (maxForks !== null && own.length > 0 && loadOf([...own, { forks }]) > maxForks)
    return `free forks in ${name} (${maxForks} for all jobs)`
  const node = bestNode(usable, forks, taken)
  return node ? { instanceGroup: name, node, forks } : `free capacity on a node of ${name}`
}
