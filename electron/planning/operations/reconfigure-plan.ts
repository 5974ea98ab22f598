import type { StatusRow } from '../../../shared/contract/tdp-status.ts'
import { Refusal } from '../../../shared/problem.ts'
import type { PlanRow } from '../../../shared/tdp.ts'
import { byCodePoint } from '../../../shared/words.ts'
import type { PlacedCatalogue } from '../../bundles/tdp/catalogue.ts'
import { entityName } from '../../bundles/tdp/names.ts'
import { rowFault, thenSleep, type PlannedRows } from './rows.ts'

type StaleRow = Pick<StatusRow, 'service' | 'component' | 'host' | 'toConfig' | 'toRestart'>

function rowsFor({ service, component, host, toConfig, toRestart }: StaleRow): PlanRow[] {
  const actions = [...(toConfig ? ['config'] : []), ...(toRestart ? ['restart'] : [])]
  return actions.map((action) => ({ operation: `${entityName(service, component)}_${action}`, host }))
}

/** The `config` and `restart` of what is stale, in reference order and then by host. */
export function planReconfigure(
  catalogue: PlacedCatalogue,
  stale: readonly StaleRow[],
  rollingInterval?: number,
): PlannedRows {
  const { operations, order } = catalogue
  const wanted = stale.flatMap(rowsFor)
  const unknown = new Set(wanted.map(({ operation }) => operation).filter((name) => !operations.has(name)))
  const runnable = wanted
    .filter(({ operation }) => !unknown.has(operation))
    .map((row) => (rowFault(catalogue, row) ? { ...row, host: null } : row))
  if (runnable.length === 0) throw new Refusal('invalid', 'Nothing is stale, so there is nothing to reconfigure.')
  const places = new Map<string | null, number>(order.map((name, place) => [name, place]))
  const placeOf = ({ operation }: PlanRow): number => places.get(operations.get(operation)!.node) ?? order.length
  const rows = [...new Map(runnable.map((row) => [`${row.operation} ${row.host ?? ''}`, row])).values()]
    .sort((left, right) => placeOf(left) - placeOf(right) || byCodePoint(left.host ?? '', right.host ?? ''))
    .flatMap((row) => thenSleep(row, operations.get(row.operation)!.action === 'restart' ? rollingInterval : undefined))
  return { rows, warnings: [...unknown].map((name) => `${name} is due, but no collection defines it. It is left out.`) }
}
