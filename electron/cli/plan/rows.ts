import type { PlanRow } from '../../../shared/tdp.ts'
import { writePlanText } from '../../planning/operations/text-plan.ts'
import type { Terminal } from '../terminal.ts'

/** Without `--json` the rows come in their editable form, which `plan text` reads back. */
export function printRows(terminal: Terminal, operations: PlanRow[], warnings: string[]): void {
  for (const warning of warnings) terminal.note(`warning: ${warning}`)
  terminal.print({ operations }, () => writePlanText(operations))
}
