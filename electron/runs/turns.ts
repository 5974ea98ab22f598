import { listed } from '../../shared/words.ts'
import type { JobHost } from '../ansible/playbook-job.ts'

/** A run, as far as taking turns on machines goes. */
export interface Claimant {
  id: number
  title: string
  /** Runs of one such group never wait for each other. */
  peers: string | undefined
  /** Whether a job of it is under way. */
  isWorking: () => boolean
}

export interface Turns {
  /** Adds to the machines that the run holds until it leaves. */
  claim: (run: Claimant, machines: readonly JobHost[]) => void
  leave: (runId: number) => void
  /** What keeps the run from starting a job now, in words. */
  blockerOf: (runId: number) => string | undefined
}

interface Holder extends Claimant {
  /** Names by id. */
  machines: Map<number, string>
  /** The runs that hold one of its machines too. */
  rivals: Map<Holder, { goesFirst: boolean; description: string }>
}

function waitsFor(waiter: Holder, other: Holder): boolean {
  const ahead = new Set([waiter])
  for (const { rivals } of ahead) {
    for (const [rival, { goesFirst }] of rivals) if (goesFirst) ahead.add(rival)
  }
  return ahead.has(other)
}

function describe(rival: Holder, sharedIds: readonly number[], { machines }: Holder): string {
  const names = sharedIds.map((id) => machines.get(id)!)
  return `run ${rival.id} (${rival.title}), which works on ${listed(names, 3)}`
}

/** The earlier claim goes first, unless its run waits for the later one already: then the wait would never end. */
function rank(later: Holder, earlier: Holder, sharedIds: readonly number[]): void {
  const earlierFirst = !waitsFor(earlier, later)
  later.rivals.set(earlier, { goesFirst: earlierFirst, description: describe(earlier, sharedIds, later) })
  earlier.rivals.set(later, { goesFirst: !earlierFirst, description: describe(later, sharedIds, earlier) })
}

/** Keeps runs from working on one machine at the same time. The order between runs never has a cycle. */
export function createTurns(): Turns {
  const holders = new Map<number, Holder>()
  return {
    claim(run, machines) {
      const holder: Holder = holders.get(run.id) ?? { ...run, machines: new Map(), rivals: new Map() }
      holders.set(run.id, holder)
      const gained = machines.filter(({ id }) => !holder.machines.has(id))
      for (const { id, name } of gained) holder.machines.set(id, name)
      for (const other of holders.values()) {
        if (other === holder || holder.rivals.has(other) || (run.peers && run.peers === other.peers)) continue
        const sharedIds = gained.flatMap(({ id }) => (other.machines.has(id) ? id : []))
        if (sharedIds.length > 0) rank(holder, other, sharedIds)
      }
    },
    leave(runId) {
      const holder = holders.get(runId)
      holder?.rivals.forEach((_, rival) => rival.rivals.delete(holder))
      holders.delete(runId)
    },
    blockerOf(runId) {
      // A rival that has been passed may still be finishing a job.
      const rivals = holders.get(runId)?.rivals.entries()
      return rivals?.find(([rival, { goesFirst }]) => goesFirst || rival.isWorking())?.[1].description
    },
  }
}
