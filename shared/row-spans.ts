import type { RowSpan } from './log.ts'

/** The same rows in order, as spans that neither overlap nor touch. */
export function mergeSpans(spans: readonly RowSpan[]): RowSpan[] {
  const merged: RowSpan[] = []
  for (const [from, to] of spans.toSorted((left, right) => left[0] - right[0])) {
    const last = merged.at(-1)
    if (last && from <= last[1]) last[1] = Math.max(last[1], to)
    else if (from < to) merged.push([from, to])
  }
  return merged
}
