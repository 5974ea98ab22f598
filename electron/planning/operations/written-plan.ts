import type { PlanRow, Selection } from '../../../shared/tdp.ts'
import type { PlacedCatalogue } from '../../bundles/tdp/catalogue.ts'
import { planDag } from './dag-plan.ts'
import { planOps } from './ops-plan.ts'
import { readPlanText } from './text-plan.ts'

/** A selection that needs only collections and an inventory, and nothing of a cluster's past. */
export type WrittenSelection = Extract<Selection, { type: 'dag' | 'ops' | 'text' }>

export function planWritten(catalogue: PlacedCatalogue, selection: WrittenSelection): PlanRow[] {
  if (selection.type === 'dag') return planDag(catalogue, selection)
  return selection.type === 'ops' ? planOps(catalogue, selection) : readPlanText(catalogue, selection.text)
}
