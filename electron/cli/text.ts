import { describeProblem, type Failure } from '../../shared/problem.ts'

/** Users' text must not be able to drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD')
}

export type Columns<Row> = Record<string, (row: Row) => string | number | null | undefined>

/** Aligned columns under their headings, or `empty` when there are no rows. */
export function table<Row>(rows: readonly Row[], columns: Columns<Row>, empty = ''): string {
  if (rows.length === 0) return empty
  const headings = Object.keys(columns).map((heading) => heading.toUpperCase())
  const cells = rows.map((row) => Object.values(columns).map((cell) => String(cell(row) ?? '').replace(/\s+/g, ' ')))
  const lines = [headings, ...cells]
  const widths = headings.map((_, column) => lines.reduce((most, line) => Math.max(most, line[column]!.length), 0))
  return lines
    .map((line) =>
      line
        .map((cell, column) => cell.padEnd(widths[column]!))
        .join('  ')
        .trimEnd(),
    )
    .join('\n')
}

export function describeFailure({ message, problems }: Failure): string {
  return [message, ...problems.map((problem) => `  ${describeProblem(problem)}`)].join('\n')
}
