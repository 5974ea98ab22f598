import { Button, Group } from '@mantine/core'
import { IconFilterOff } from '@tabler/icons-react'
import { type ReactNode, useDeferredValue, useMemo, useRef, useState } from 'react'
import { EmptyState } from './empty-state.tsx'
import { FilterInput } from './filter-input.tsx'
import { Pending } from './loaded.tsx'
import { filterRows, type Sort, sortRows } from './table-rows.ts'
import { type RowBehaviour, type RowKey, TableGrid } from './table-grid.tsx'

export type { Column } from './table-rows.ts'

interface DataTableProps<Row> extends RowBehaviour<Row> {
  /** Undefined while they load. */
  rows: readonly Row[] | undefined
  error?: unknown
  /** An `EmptyState` that names the next step. */
  empty: ReactNode
  initialSort?: Sort
  /** Controls at the right of the filter. `false` leaves out the whole bar. */
  toolbar?: ReactNode
  /** Gives rows checkboxes. It gets the ticked rows that the filter shows. */
  bulkActions?: (rows: Row[], clear: () => void) => ReactNode
  /** A fixed height, for a table inside a `PageBody` or a dialog. Otherwise it fills its column. */
  height?: number
}

export function DataTable<Row>(props: DataTableProps<Row>): ReactNode {
  const { rows, error, empty, initialSort, toolbar, bulkActions, height, ...behaviour } = props
  const { label, columns, rowKey } = behaviour
  const grid = useRef<HTMLDivElement>(null)
  const [filter, setFilter] = useState('')
  const [sort, setSort] = useState(initialSort)
  const [ticked, setTicked] = useState<ReadonlySet<RowKey>>(new Set())
  const settledFilter = useDeferredValue(filter)
  const shown = useMemo(
    () => sortRows(filterRows(rows ?? [], columns, settledFilter), columns, sort),
    [rows, columns, settledFilter, sort],
  )
  const tickedRows = shown.filter((row) => ticked.has(rowKey(row)))

  function body(): ReactNode {
    if (error || !rows) return <Pending error={error} />
    if (rows.length === 0) return empty
    if (shown.length === 0) {
      return (
        <EmptyState icon={IconFilterOff} title={`Nothing matches “${settledFilter}”`}>
          <Button variant="default" onClick={() => setFilter('')}>
            Clear the filter
          </Button>
        </EmptyState>
      )
    }
    return (
      <TableGrid
        {...behaviour}
        ref={grid}
        rows={shown}
        sort={sort}
        onSort={setSort}
        ticked={ticked}
        onTick={bulkActions && setTicked}
      />
    )
  }

  const total = rows?.length ?? 0
  return (
    <div className="fill" style={height === undefined ? undefined : { flex: 'none', height }}>
      {toolbar !== false && (total > 0 || toolbar) && (
        <div className="toolbar">
          <FilterInput
            label={`Filter ${label.toLowerCase()}`}
            value={filter}
            onChange={setFilter}
            onEnter={() => grid.current?.focus()}
          />
          <span className="muted truncate">
            {shown.length < total && `${shown.length.toLocaleString('en')} of `}
            {total.toLocaleString('en')}
            {tickedRows.length > 0 && ` · ${tickedRows.length.toLocaleString('en')} selected`}
          </span>
          <Group gap="xs" ml="auto" wrap="nowrap">
            {tickedRows.length > 0 ? bulkActions?.(tickedRows, () => setTicked(new Set())) : toolbar}
          </Group>
        </div>
      )}
      {body()}
    </div>
  )
}
