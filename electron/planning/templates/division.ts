import { Refusal } from '../../../shared/problem.ts'
import { byCodePoint } from '../../../shared/words.ts'
import type { Inventory } from '../../formats/inventory/model.ts'
import { bucketsOf, routeHosts } from '../routing/buckets.ts'

/** The hosts that one job has in its inventory. */
export interface Share {
  /** The id of its step. */
  id: string
  /** Null where the job is the whole launch. */
  title: string | null
  /** The only instance group that it may use. Null for the ordinary choice. */
  group: string | null
  hosts: string[]
}

/** How a launch is cut into jobs, whatever its limit. */
export type Division = { shares: Share[] } & ({ by: 'nothing' | 'slices' } | { by: 'routing'; variable: string })

export function undivided({ hosts }: Inventory): Division {
  return { by: 'nothing', shares: [{ id: 'job', title: null, group: null, hosts: hosts.map(({ name }) => name) }] }
}

export function bucketShares(inventory: Inventory, variable: string): Share[] {
  return bucketsOf(routeHosts(inventory, variable)).map(({ group, hosts }) => ({
    id: group === null ? 'fallback' : `bucket-${group}`,
    title: group ?? 'Unrouted hosts',
    group,
    hosts,
  }))
}

/** Round robin over the hosts in order of name. */
function sliceShares({ hosts }: Inventory, count: number): Share[] {
  const names = hosts.map(({ name }) => name).sort(byCodePoint)
  const slices = Map.groupBy(names, (_, position) => position % count)
  return Array.from({ length: count }, (_, index) => ({
    id: `slice-${index + 1}`,
    title: `Slice ${index + 1} of ${count}`,
    group: null,
    hosts: slices.get(index) ?? [],
  }))
}

/** `inventory` holds the enabled hosts. `variable` is empty where the launch does not route. */
export function divide(inventory: Inventory, variable: string, sliceCount: number): Division {
  if (variable && sliceCount > 1) {
    throw new Refusal('invalid', 'A launch cannot both route and slice.', [
      { field: 'sliceCount', message: `The template routes by ${variable}.`, remedy: 'Launch it with one slice.' },
    ])
  }
  if (sliceCount > 1) return { by: 'slices', shares: sliceShares(inventory, sliceCount) }
  const shares = variable ? bucketShares(inventory, variable) : []
  return shares.some(({ group }) => group !== null) ? { by: 'routing', variable, shares } : undivided(inventory)
}
