import { Checkbox, VisuallyHidden } from '@mantine/core'
import { IconArrowDown, IconArrowUp } from '@tabler/icons-react'
import { Link, useRouter } from '@tanstack/react-router'
import { useVirtualizer } from '@tanstack/react-virtual'
import { type KeyboardEvent, type MouseEvent, type ReactNode, type RefObject, useId, useState } from 'react'
import type { Column, Sort } from './table-rows.ts'
import classes from './table-grid.module.css'

export type RowKey = string | number

export interface RowBehaviour<Row> {
  /** What the rows are, in the plural: "Hosts". */
  label: string
  columns: readonly Column<Row>[]
  rowKey: (row: Row) => RowKey
  /** The page that a click or Enter opens. The first column becomes a link to it. */
  rowLink?: (row: Row) => string
  onOpen?: (row: Row) => void
  /** The row whose details are on show. */
  activeKey?: RowKey | null
}

interface TableGridProps<Row> extends RowBehaviour<Row> {
  ref: RefObject<HTMLDivElement | null>
  rows: readonly Row[]
  sort: Sort | undefined
  onSort: (sort: Sort) => void
  ticked: ReadonlySet<RowKey>
  onTick: ((ticked: ReadonlySet<RowKey>) => void) | undefined
}

const rowHeight = 28
const moves: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 20,
  PageUp: -20,
  End: Infinity,
  Home: -Infinity,
}

export function TableGrid<Row>({ ref, ...props }: TableGridProps<Row>): ReactNode {
  const { label, columns, rows, rowKey, rowLink, onOpen, activeKey, sort, onSort, ticked, onTick } = props
  const id = useId()
  const router = useRouter()
  const [wantedCursor, setCursor] = useState(0)
  const cursor = Math.min(wantedCursor, rows.length - 1)
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => ref.current,
    estimateSize: () => rowHeight,
    overscan: 12,
    scrollMargin: rowHeight,
    scrollPaddingStart: rowHeight,
  })

  function open(row: Row): void {
    onOpen?.(row)
    if (rowLink) router.history.push(rowLink(row))
  }

  /** Rows `from` to `to` all take the opposite of the last one's state. */
  function toggle(from: number, to: number): void {
    const keys = new Set(rows.slice(Math.min(from, to), Math.max(from, to) + 1).map(rowKey))
    onTick?.(ticked.has(rowKey(rows[to]!)) ? ticked.difference(keys) : ticked.union(keys))
    setCursor(to)
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return
    const move = moves[event.key]
    if (move !== undefined) {
      const next = Math.max(0, Math.min(rows.length - 1, cursor + move))
      setCursor(next)
      virtualizer.scrollToIndex(next)
    } else if (event.key === 'Enter') open(rows[cursor]!)
    else if (event.key === ' ') toggle(cursor, cursor)
    else return
    event.preventDefault()
  }

  function onRowClick({ target, currentTarget }: MouseEvent, index: number): void {
    // Clicks in a cell's menu or dialog arrive here too, through its portal.
    if (!(target instanceof Element) || !currentTarget.contains(target) || target.closest('a, button, input, label'))
      return
    setCursor(index)
    open(rows[index]!)
  }

  const tracks = columns.map(({ width = '1fr' }) =>
    typeof width === 'number' ? `${width}px` : `minmax(72px, ${width})`,
  )
  const gridTemplateColumns = [...(onTick ? ['32px'] : []), ...tracks].join(' ')
  const allTicked = onTick !== undefined && rows.every((row) => ticked.has(rowKey(row)))
  const items = virtualizer.getVirtualItems()
  return (
    <div
      ref={ref}
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-rowcount={rows.length + 1}
      aria-activedescendant={items.some(({ index }) => index === cursor) ? `${id}-${cursor}` : undefined}
      className={classes.grid}
      data-opens={Boolean(rowLink ?? onOpen) || undefined}
      onKeyDown={onKeyDown}
    >
      <div role="row" className={classes.head} style={{ gridTemplateColumns }}>
        {onTick && (
          <div role="columnheader">
            <Checkbox
              aria-label="Select all"
              checked={allTicked}
              indeterminate={!allTicked && rows.some((row) => ticked.has(rowKey(row)))}
              onChange={() => onTick(new Set(allTicked ? [] : rows.map(rowKey)))}
            />
          </div>
        )}
        {columns.map((column) => (
          <Header key={column.header} column={column} sort={sort} onSort={onSort} />
        ))}
      </div>
      <div
        role="rowgroup"
        style={{ height: virtualizer.getTotalSize(), paddingTop: (items[0]?.index ?? 0) * rowHeight }}
      >
        {items.map(({ index }) => {
          const row = rows[index]!
          const key = rowKey(row)
          return (
            <div
              key={key}
              id={`${id}-${index}`}
              role="row"
              aria-rowindex={index + 2}
              aria-selected={ticked.has(key) || key === activeKey}
              data-cursor={index === cursor || undefined}
              className={classes.row}
              style={{ gridTemplateColumns }}
              onClick={(event) => onRowClick(event, index)}
            >
              {onTick && (
                <div role="gridcell">
                  <Checkbox
                    aria-label={`Select ${columns[0]?.value?.(row) ?? key}`}
                    tabIndex={-1}
                    checked={ticked.has(key)}
                    readOnly
                    onClick={(event) => toggle(event.shiftKey ? cursor : index, index)}
                  />
                </div>
              )}
              {columns.map((column, place) => (
                <Cell key={column.header} column={column} row={row} link={place === 0 ? rowLink?.(row) : undefined} />
              ))}
            </div>
          )
        })}
      </div>
    </div>
  )
}

function Header<Row>({
  column,
  sort,
  onSort,
}: { column: Column<Row> } & Pick<TableGridProps<Row>, 'sort' | 'onSort'>): ReactNode {
  const { header, value, align, hideHeader } = column
  const order = sort?.header === header ? (sort.descending ? 'descending' : 'ascending') : undefined
  const Arrow = order === 'descending' ? IconArrowDown : IconArrowUp
  return (
    <div role="columnheader" aria-sort={order} data-align={align}>
      {hideHeader ? (
        <VisuallyHidden>{header}</VisuallyHidden>
      ) : value ? (
        <button type="button" onClick={() => onSort({ header, descending: order === 'ascending' })}>
          {header}
          {order && <Arrow size={12} aria-hidden />}
        </button>
      ) : (
        header
      )}
    </div>
  )
}

function Cell<Row>({ column, row, link }: { column: Column<Row>; row: Row; link: string | undefined }): ReactNode {
  const content = column.cell ? column.cell(row) : column.value?.(row)
  const plain =
    typeof content === 'string' ? (
      <span className="truncate" title={content}>
        {content}
      </span>
    ) : (
      content
    )
  return (
    <div role="gridcell" className={column.mono ? 'mono' : undefined} data-align={column.align}>
      {link === undefined ? (
        plain
      ) : (
        <Link to={link} tabIndex={-1} className={classes.link}>
          {plain}
        </Link>
      )}
    </div>
  )
}
