import type { ReactNode } from 'react'

export interface Column<Row> {
  header: string
  /** What the column sorts and filters by, and shows unless it has a `cell`. */
  value?: (row: Row) => string | number | null | undefined
  cell?: (row: Row) => ReactNode
  /** Pixels, or a share of the rest such as `2fr`. One share by default. */
  width?: number | `${number}fr`
  align?: 'right'
  mono?: boolean
  /** For a column of buttons: only screen readers get its header. */
  hideHeader?: boolean
}

export interface Sort {
  header: string
  descending: boolean
}

const collator = new Intl.Collator('en', { numeric: true })

/** The rows that hold every word of the filter, in some column. */
export function filterRows<Row>(rows: readonly Row[], columns: readonly Column<Row>[], filter: string): readonly Row[] {
  const words = filter.toLowerCase().match(/\S+/g)
  if (!words) return rows
  return rows.filter((row) => {
    const text = columns
      .map((column) => column.value?.(row) ?? '')
      .join('\n')
      .toLowerCase()
    return words.every((word) => text.includes(word))
  })
}

/** `db2` comes before `db10`, and blanks come last in either direction. */
export function sortRows<Row>(rows: readonly Row[], columns: readonly Column<Row>[], sort?: Sort): readonly Row[] {
  const value = columns.find((column) => column.header === sort?.header)?.value
  if (!value) return rows
  const direction = sort?.descending ? -1 : 1
  return rows.toSorted((leftRow, rightRow) => {
    const [left, right] = [value(leftRow) ?? '', value(rightRow) ?? '']
    if (left === '' || right === '') return Number(left === '') - Number(right === '')
    if (typeof left === 'number' && typeof right === 'number') return direction * (left - right)
    return direction * collator.compare(String(left), String(right))
  })
}
