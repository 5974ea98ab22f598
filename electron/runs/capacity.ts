import { LOCAL } from '../../shared/nodes.ts'
import type { Bucket, Step } from '../../shared/plan.ts'
import type { RunLimits } from '../../shared/run.ts'
import type { StoredGroup } from '../ansible/remote/instance-groups.ts'
import type { StoredNode } from '../ansible/remote/nodes.ts'
import { hasHealthyNode, seatInGroup } from './node-choice.ts'

/** Ansible's own default. A job waits rather than start with fewer forks than it would have had without us. */
const STOCK_FORKS = 5

type Limits = RunLimits & { forksPerJob: number }
type Groups = ReadonlyMap<string, StoredGroup>

/** A job to be: a step, or one bucket of it. */
export interface Part {
  step: Step
  bucket?: Bucket
}

/** Where a job runs. It has no node on the console, nor if its group has been deleted. */
export interface Seat {
  instanceGroup: string
  node?: StoredNode
  /** 0 for a job that starts no process. */
  forks: number
}

/** What one run could start, and the seats of the processes that it already has. */
export interface Demand {
  ready: readonly Part[]
  seats: readonly Seat[]
}

/** For one demand: the parts to start now, and what the others wait for. */
export interface Admission {
  starts: { part: Part; seat: Seat }[]
  waits: Map<Step, string>
}

/** A reboot is one job, as its batches, budget and deadline span its buckets. It places its own playbooks. */
export function partsOf(step: Step): Part[] {
  return step.buckets.length === 0 || step.type === 'reboot'
    ? [{ step }]
    : step.buckets.map((bucket) => ({ step, bucket }))
}

function startsProcess({ step }: Part): boolean {
  return step.type === 'ansible' || step.type === 'python' || step.type === 'reboot'
}

/** A step that names no host may reach any number. */
function forksWanted({ step, bucket }: Part, limits: Limits): number {
  return step.type === 'python' ? 1 : Math.min((bucket ?? step).hosts.length || Infinity, limits.forksPerJob)
}

function seatOnConsole(part: Part, taken: readonly Seat[], limits: Limits): Seat | string {
  const own = taken.filter((seat) => seat.instanceGroup === LOCAL)
  if (own.length >= limits.jobs) return `a free job slot (${limits.jobs} at a time)`
  // A play may add hosts of its own.
  const least = part.step.type === 'python' ? 1 : Math.min(STOCK_FORKS, limits.forksPerJob, limits.forks)
  const free = own.reduce((left, { forks }) => left - forks, limits.forks)
  if (free < least) return `free forks (${limits.forks} for all jobs)`
  return { instanceGroup: LOCAL, forks: Math.min(Math.max(forksWanted(part, limits), least), free) }
}

/** The first of the part's instance groups that has room. A deleted one takes the job, which then fails. */
function seatFor(part: Part, taken: readonly Seat[], limits: Limits, groups: Groups): Seat | string {
  const names = part.bucket?.instanceGroups ?? [LOCAL]
  const lastResort = !names.some((name) => name === LOCAL || (groups.has(name) && hasHealthyNode(groups.get(name)!)))
  const offers = names.map((name): Seat | string => {
    if (name === LOCAL) return seatOnConsole(part, taken, limits)
    const group = groups.get(name)
    return group ? seatInGroup(group, forksWanted(part, limits), taken, lastResort) : { instanceGroup: name, forks: 0 }
  })
  return (
    offers.find((offer) => typeof offer !== 'string') ??
    offers.filter((offer) => typeof offer === 'string').join(', or ')
  )
}

/** Shares jobs and forks among runs, given oldest first. The run with the fewest processes is served next. */
export function admit(demands: readonly Demand[], limits: Limits, groups: Groups): Admission[] {
  const taken = demands.flatMap((demand) => demand.seats)
  const queues = demands.map(({ ready, seats }) => ({
    starts: ready
      .filter((part) => !startsProcess(part))
      .map((part) => ({ part, seat: { instanceGroup: LOCAL, forks: 0 } })),
    waits: new Map<Step, string>(),
    waiting: ready.filter(startsProcess).values(),
    processes: seats.length,
  }))
  const open = new Set(queues)

  while (open.size > 0) {
    const queue = [...open].reduce((least, other) => (other.processes < least.processes ? other : least))
    const part = queue.waiting.next().value
    if (!part) {
      open.delete(queue)
      continue
    }
    const seat = seatFor(part, taken, limits, groups)
    if (typeof seat === 'string') queue.waits.set(part.step, seat)
    else {
      queue.starts.push({ part, seat })
      queue.processes++
      taken.push(seat)
    }
  }
  return queues
}
