import { useVirtualizer } from '@tanstack/react-virtual'
import { useRef, type CSSProperties, type ReactNode } from 'react'
import type { LogTask, MatrixRow } from '../../shared/log.ts'
import { Status, statusLooks } from '../ui/status.tsx'
import classes from './matrix.module.css'
import { useMatrixRows, type MatrixFilter } from './use-matrix-rows.ts'

const ROW = 26
const HOST_WIDTH = 220
/** With more tasks than this, a column shows only its task's number and an icon. */
const MOST_NAMED = 12

interface MatrixGridProps {
  filter: MatrixFilter
  hostCount: number
  tasks: LogTask[]
  onShow: (row: number) => void
  /** The task under the pointer or the focus. */
  onPoint: (task: LogTask) => void
}

function describe({ status, retries }: MatrixRow['cells'][number]): string {
  return retries > 0 ? `${statusLooks[status].word}, retry ${retries}` : statusLooks[status].word
}

export function MatrixGrid({ filter, hostCount, tasks, onShow, onPoint }: MatrixGridProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null)
  const named = tasks.length <= MOST_NAMED
  const width = named ? 150 : 34
  const getScrollElement = (): HTMLElement | null => scroller.current
  const rows = useVirtualizer({
    count: hostCount,
    estimateSize: () => ROW,
    getScrollElement,
    overscan: 8,
  }).getVirtualItems()
  const columns = useVirtualizer({
    horizontal: true,
    count: tasks.length,
    estimateSize: () => width,
    getScrollElement,
    overscan: 3,
    getItemKey: (index) => `${width}:${index}`,
  }).getVirtualItems()
  const rowAt = useMatrixRows(filter, rows[0]?.index ?? 0, rows.at(-1)?.index ?? 0)
  const place = (index: number): CSSProperties => ({ left: HOST_WIDTH + index * width, width })

  function cells({ host, cells: results }: MatrixRow): ReactNode {
    const byTask = new Map(results.map((cell) => [cell.task, cell]))
    return columns.map(({ index }) => {
      const task = tasks[index]!
      const cell = byTask.get(task.position)
      return (
        <div
          key={index}
          role="cell"
          aria-colindex={index + 2}
          className={classes.cell}
          style={place(index)}
          data-status={cell?.status}
        >
          {cell && (
            <button
              type="button"
              aria-label={`${host}, ${task.name}: ${describe(cell)}`}
              onClick={() => onShow(cell.row)}
              onPointerEnter={() => onPoint(task)}
              onFocus={() => onPoint(task)}
            >
              <Status status={cell.status} label={describe(cell)} iconOnly={!named} />
            </button>
          )}
        </div>
      )
    })
  }

  return (
    <div
      ref={scroller}
      className={classes.scroller}
      role="table"
      aria-label="Hosts by task"
      aria-rowcount={hostCount + 1}
      tabIndex={0}
    >
      <div role="rowgroup" style={{ width: HOST_WIDTH + tasks.length * width, height: (hostCount + 1) * ROW }}>
        <div role="row" className={classes.heading}>
          <div role="columnheader" className={classes.host} style={{ width: HOST_WIDTH }}>
            Host
          </div>
          {columns.map(({ index }) => (
            <div
              key={index}
              role="columnheader"
              className={`${classes.cell} truncate`}
              style={place(index)}
              title={tasks[index]!.name}
              onPointerEnter={() => onPoint(tasks[index]!)}
            >
              {named ? tasks[index]!.name : index + 1}
            </div>
          ))}
        </div>
        {rows.map(({ index }) => {
          const row = rowAt(index)
          return (
            row && (
              <div
                key={index}
                role="row"
                aria-rowindex={index + 2}
                className={classes.row}
                style={{ top: (index + 1) * ROW }}
              >
                <div
                  role="rowheader"
                  className={`${classes.host} mono truncate`}
                  style={{ width: HOST_WIDTH }}
                  title={row.host}
                >
                  {row.host}
                </div>
                {cells(row)}
              </div>
            )
          )
        })}
      </div>
    </div>
  )
}
