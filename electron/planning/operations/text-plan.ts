import { Refusal, refuseIfAny, type Problem } from '../../../shared/problem.ts'
import type { PlanRow } from '../../../shared/tdp.ts'
import { MASK } from '../../ansible/masking.ts'
import { typedSecrets } from '../../ansible/typed-variables.ts'
import type { PlacedCatalogue } from '../../bundles/tdp/catalogue.ts'
import { rowFault } from './rows.ts'

const ROW = /^(\S+)(?:\s+on\s+(\S+))?(?:\s+with\s+(\S.*))?$/
/** The last words of `with note="turn on now"` belong to the value. */
const TRAILING_HOST = /(?<=\S)\s+on\s+([^\s"'=,}]+)$/

function readRow(line: string): PlanRow | undefined {
  const [, operation, host, variables] = ROW.exec(line) ?? []
  if (operation === undefined) return undefined
  if (variables === undefined) return { operation, host: host ?? null }
  const limit = host === undefined ? TRAILING_HOST.exec(variables) : null
  const extraVars = variables
    .slice(0, limit?.index)
    .split(',')
    .map((text) => text.trim())
    .filter(Boolean)
  return { operation, host: host ?? limit?.[1] ?? null, extraVars }
}

function hiddenValueFault({ extraVars = [] }: PlanRow): string | undefined {
  const isHidden = extraVars.flatMap(typedSecrets).includes(MASK)
  return isHidden ? `${MASK} stands for a hidden password. Type the value itself.` : undefined
}

/** One row a line: `OPERATION [on HOST] [with A=1,B=2]`, the clauses in either order. */
export function readPlanText(catalogue: PlacedCatalogue, text: string): PlanRow[] {
  const [rows, problems]: [PlanRow[], Problem[]] = [[], []]
  for (const [index, raw] of text.split('\n').entries()) {
    const line = raw.trim()
    if (line === '' || line.startsWith('#')) continue
    const row = readRow(line)
    const message = row
      ? (rowFault(catalogue, row) ?? hiddenValueFault(row))
      : 'Write OPERATION [on HOST] [with A=1,B=2].'
    if (message) problems.push({ file: 'plan', line: index + 1, message })
    else rows.push(row!)
  }
  refuseIfAny(problems, 'The plan cannot be read.')
  if (rows.length === 0) throw new Refusal('invalid', 'The plan names no operation.')
  return rows
}

export function writePlanText(rows: readonly PlanRow[]): string {
  return rows
    .map(({ operation, host, extraVars = [] }) =>
      [operation, host !== null && `on ${host}`, extraVars.length > 0 && `with ${extraVars.join(',')}`]
        .filter(Boolean)
        .join(' '),
    )
    .join('\n')
}
