import { Refusal, refuseIfAny } from '../../../shared/problem.ts'
import type { OpsSelection, PlanRow } from '../../../shared/tdp.ts'
import type { PlacedCatalogue } from '../../bundles/tdp/catalogue.ts'
import { isRealRestart, rowFault, thenSleep } from './rows.ts'

/** One row for each host where the row is a restart that may be limited. Otherwise the row itself. */
export function splitRestart(catalogue: PlacedCatalogue, row: PlanRow): PlanRow[] {
  const operation = catalogue.operations.get(row.operation)
  const splits = row.host === null && operation && isRealRestart(operation) && operation.playbook!.canLimit
  const hosts = splits ? catalogue.hostsOf(operation) : []
  return hosts.length === 0 ? [row] : hosts.map((host) => ({ ...row, host }))
}

/** The operations as given, with no dependency added. */
export function planOps(catalogue: PlacedCatalogue, selection: OpsSelection): PlanRow[] {
  const { operations, hosts = [], extraVars = [], rollingInterval } = selection
  if (operations.length === 0) throw new Refusal('invalid', 'Name at least one operation.')
  const limits = hosts.length > 0 ? [...new Set(hosts)] : [null]
  const rows = operations.flatMap((operation) =>
    limits.map((host) => ({ operation, host, ...(extraVars.length > 0 && { extraVars }) })),
  )
  const faults = new Set(rows.flatMap((row) => rowFault(catalogue, row) ?? []))
  refuseIfAny(
    [...faults].map((message) => ({ message })),
    'Some of these operations cannot run.',
  )
  if (rollingInterval === undefined) return rows
  return rows.flatMap((row) => {
    const operation = catalogue.operations.get(row.operation)
    if (!operation || !isRealRestart(operation)) return row
    return splitRestart(catalogue, row).flatMap((part) => thenSleep(part, rollingInterval))
  })
}
