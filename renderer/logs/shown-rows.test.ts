import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import type { RowSpan } from '../../shared/log.ts'
import { mergeSpans } from '../../shared/row-spans.ts'
import { shownRows } from './shown-rows.ts'

test('positions and rows agree with a plain list of the rows that are left', async () => {
  const spansOf = (rows: number[]) => mergeSpans(rows.map((row): RowSpan => [row, row + 1]))
  const rows = fc.uniqueArray(fc.nat(30), { maxLength: 25, size: 'max' })
  const property = fc.property(rows, rows, fc.nat(31), (kept, hidden, row) => {
    const left = kept.filter((candidate) => !hidden.includes(candidate)).sort((a, b) => a - b)
    const shown = shownRows(spansOf(kept), spansOf(hidden))
    expect(shown.slice(0, 99)).toEqual(left)
    expect(shown.has(row)).toBe(left.includes(row))
    expect(shown.positionOf(row)).toBe(left.filter((candidate) => candidate < row).length)
  })
  await fc.assert(property, { seed: 1 })
})
