import type { Step } from '../../shared/plan.ts'
import type { RunLimits } from '../../shared/run.ts'

/** Ansible's own default. A job waits rather than start with fewer forks than it would have had without us. */
const STOCK_FORKS = 5

type Limits = RunLimits & { forksPerJob: number }

/** What one run could start, and the forks of each process that it already has. */
export interface Demand {
  ready: readonly Step[]
  forksInUse: readonly number[]
}

export interface Admission {
  /** For each demand, the steps to start now with their forks; 0 for a step that starts no process. */
  starts: { step: Step; forks: number }[][]
  /** What the other ready steps wait for. */
  shortage: string | null
}

function startsProcess(step: Step): boolean {
  return step.type === 'ansible' || step.type === 'python' || step.type === 'reboot'
}

function forksWanted(step: Step, limits: Limits): number {
  if (step.type === 'python') return 1
  // A play may add hosts of its own, and a step that names none may reach any number.
  const hosts = Math.max(step.hosts.length || Infinity, STOCK_FORKS)
  return Math.min(hosts, limits.forksPerJob, limits.forks)
}

/** Shares jobs and forks among runs, given oldest first. The run with the fewest processes is served next. */
export function admit(demands: readonly Demand[], limits: Limits): Admission {
  const inUse = demands.flatMap((demand) => demand.forksInUse)
  let freeJobs = limits.jobs - inUse.length
  let freeForks = inUse.reduce((free, forks) => free - forks, limits.forks)
  const queues = demands.map(({ ready, forksInUse }) => ({
    starts: ready.filter((step) => !startsProcess(step)).map((step) => ({ step, forks: 0 })),
    waiting: ready.filter(startsProcess),
    processes: forksInUse.length,
  }))
  const starts = queues.map((queue) => queue.starts)

  while (true) {
    const [queue] = queues.filter(({ waiting }) => waiting.length > 0).sort((a, b) => a.processes - b.processes)
    if (!queue) return { starts, shortage: null }
    if (freeJobs <= 0) return { starts, shortage: `a free job slot (${limits.jobs} at a time)` }
    const step = queue.waiting.shift()!
    const wanted = forksWanted(step, limits)
    if (freeForks < Math.min(wanted, STOCK_FORKS))
      return { starts, shortage: `free forks (${limits.forks} for all jobs)` }
    const forks = Math.min(wanted, freeForks)
    queue.starts.push({ step, forks })
    queue.processes++
    freeJobs--
    freeForks -= forks
  }
}
