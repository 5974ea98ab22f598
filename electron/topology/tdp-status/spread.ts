import type { Catalogue, Operation, PlacedCatalogue } from '../../bundles/tdp/catalogue.ts'
import { reachable } from '../../bundles/tdp/dag.ts'
import { rowAt, type Duty, type Ledger, type LedgerRow } from './ledger.ts'

export const DUTIES: readonly Duty[] = ['config', 'restart']

/** The hosts whose rows an operation writes. */
export function placesOf(catalogue: PlacedCatalogue, operation: Operation): readonly (string | null)[] {
  return operation.playbook ? catalogue.hostsOf(operation) : [null]
}

/** The snapshot against which a row's duty is judged. One that was never configured cannot be out of date. */
export function baselineOf({ configured, running }: LedgerRow, duty: Duty): number | null {
  return duty === 'config' || configured === null ? configured : (running ?? configured)
}

/** The real `config` and `restart` operations of other entities that come after this operation in the graph. */
export function followersOf({ operations, dependents }: Catalogue, source: Operation): Operation[] {
  return [...reachable(dependents, source.node === null ? [] : [source.node])].flatMap((node) => {
    const { entity, action } = operations.get(node)!
    const isDuty = entity !== source.entity && (action === 'config' || action === 'start')
    const follower = isDuty ? operations.get(action === 'start' ? `${entity}_restart` : node) : undefined
    return follower?.playbook ? [follower] : []
  })
}

/** Records that an operation is due on these hosts. Returns the rows that this changes. */
export function owe(
  ledger: Ledger,
  { entity, action }: Operation,
  hosts: readonly (string | null)[],
  reasons: readonly string[],
): LedgerRow[] {
  return hosts.flatMap((host) => {
    const row = rowAt(ledger, entity, host)
    const owed = row.owed[action as Duty]
    const added = reasons.filter((reason) => !owed.includes(reason))
    owed.push(...added)
    return added.length > 0 ? [row] : []
  })
}
