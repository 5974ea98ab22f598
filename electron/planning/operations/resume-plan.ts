import { Refusal } from '../../../shared/problem.ts'
import type { PlanRow } from '../../../shared/tdp.ts'
import type { PlacedCatalogue } from '../../bundles/tdp/catalogue.ts'
import { rowFault, type PlannedRows } from './rows.ts'

/** Every row that did not succeed. One that the collections or the inventory no longer allow is left out. */
export function planResume(catalogue: PlacedCatalogue, earlier: { row: PlanRow; succeeded: boolean }[]): PlannedRows {
  const open = earlier
    .filter(({ succeeded }) => !succeeded)
    .map(({ row }) => ({ row, fault: rowFault(catalogue, row) }))
  const rows = open.filter(({ fault }) => !fault).map(({ row }) => row)
  const warnings = [...new Set(open.flatMap(({ fault }) => (fault ? `${fault} It is left out.` : [])))]
  if (rows.length > 0) return { rows, warnings }
  throw new Refusal(
    'invalid',
    'Nothing is left to resume.',
    warnings.map((message) => ({ message })),
  )
}
