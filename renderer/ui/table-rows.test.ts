import { expect, test } from 'vitest'
import { type Column, filterRows, sortRows } from './table-rows.ts'

const rows = [
  { name: 'db10', zone: 'East' },
  { name: 'web1', zone: null },
  { name: 'db2', zone: 'West' },
]
const columns: Column<(typeof rows)[number]>[] = [
  { header: 'Name', value: (row) => row.name },
  { header: 'Zone', value: (row) => row.zone },
]
const names = (found: readonly { name: string }[]) => found.map(({ name }) => name)

test('numbers inside names sort by size, and blanks stay last', () => {
  expect(names(sortRows(rows, columns, { header: 'Name', descending: false }))).toEqual(['db2', 'db10', 'web1'])
  expect(names(sortRows(rows, columns, { header: 'Zone', descending: true }))).toEqual(['db2', 'db10', 'web1'])
})

test('every word of a filter must be in some column', () => {
  expect(names(filterRows(rows, columns, ' east DB '))).toEqual(['db10'])
  expect(filterRows(rows, columns, 'null')).toEqual([])
})
