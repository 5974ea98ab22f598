import type { HostRoute } from '../../../shared/plan.ts'
import { keyText, kindOf, type Value } from '../../../shared/value.ts'
import { byCodePoint } from '../../../shared/words.ts'
import { pathOfFile, type Inventory } from '../../formats/inventory/model.ts'
import { resolveVariable, type Decision } from '../../formats/inventory/variables.ts'

export interface RoutedHosts {
  /** The name of an instance group, or null for the fallback. */
  group: string | null
  hosts: string[]
}

/** Only text routes. Any other value still hides those below it, and nothing is trimmed or templated. */
function groupNamedBy(value: Value): string | null {
  return ['string', 'unsafe'].includes(kindOf(value)) ? keyText(value) || null : null
}

function describeSource({ owner, file }: Decision): string {
  return file ? pathOfFile(file) : `${owner.type} ${owner.name}`
}

/** Where each host of the inventory goes, in the inventory's order. */
export function routeHosts(inventory: Inventory, variable: string): HostRoute[] {
  const decisions = resolveVariable(inventory, variable)
  return inventory.hosts.map(({ name: host }) => {
    const decision = decisions.get(host)
    if (!decision) return { host, value: null, decidedBy: null }
    return { host, value: groupNamedBy(decision.value), decidedBy: describeSource(decision) }
  })
}

/** In order of name, as are their hosts, with the fallback last. No bucket is empty. */
export function bucketsOf(routes: readonly Pick<HostRoute, 'host' | 'value'>[]): RoutedHosts[] {
  return [...Map.groupBy(routes, ({ value }) => value)]
    .sort(([left], [right]) => (left === null ? 1 : right === null ? -1 : byCodePoint(left, right)))
    .map(([group, members]) => ({ group, hosts: members.map(({ host }) => host).sort(byCodePoint) }))
}
