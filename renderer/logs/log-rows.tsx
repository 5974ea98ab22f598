import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { type ReactNode, useMemo } from 'react'
import type { LogTask } from '../../shared/log.ts'
import { call } from '../ui/api.ts'
import { Failure } from '../ui/failure.tsx'
import { LogText, TaskHeading } from './log-line.tsx'
import classes from './log-view.module.css'
import type { ShownRows } from './shown-rows.ts'
import { type LogScroll, ROW_HEIGHT } from './use-log-scroll.ts'

/** Rows are fetched this far ahead in both directions, and again only after scrolling this far. */
const MARGIN = 100

interface LogRowsProps {
  jobId: number
  shown: ShownRows
  scroll: LogScroll
  tasks: readonly LogTask[]
  isFolded: (task: LogTask) => boolean
  onToggle: (task: LogTask) => void
  sought: string
  marked: number | undefined
}

/** A match far along a line is brought into view sideways. */
function revealMatch(row: HTMLElement | null): void {
  const match = row?.querySelector('mark')
  const scroller = row?.closest('[role=log]')
  if (match && scroller)
    scroller.scrollLeft = match.offsetLeft > scroller.clientWidth - 100 ? match.offsetLeft - 200 : 0
}

export function LogRows({ jobId, shown, scroll, tasks, isFolded, onToggle, sought, marked }: LogRowsProps): ReactNode {
  const { scroller, top, viewHeight, contentHeight } = scroll
  const first = Math.floor(top / ROW_HEIGHT)
  const visible = Math.ceil((top + viewHeight) / ROW_HEIGHT) - first
  const start = Math.max(first - (first % MARGIN) - MARGIN, 0)
  const rows = shown.slice(start, start + Math.ceil(viewHeight / ROW_HEIGHT) + 3 * MARGIN)
  const { data, error } = useQuery({
    queryKey: ['logs.pick', { jobId, rows, start }],
    queryFn: async () => ({ start, rows, content: await call('logs.pick', { jobId, rows }) }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  })
  const headings = useMemo(() => new Map(tasks.map((task) => [task.row, task])), [tasks])

  // While the right rows are on their way, the nearest that we have stand in, so that a fast log never flickers.
  const from = data ? Math.max(Math.min(first - data.start, data.content.length - visible), 0) : 0
  return (
    <div {...scroller} className={`${classes.scroller} mono`} role="log" aria-live="off" aria-label="Log" tabIndex={0}>
      <Failure error={error} />
      <div className={classes.content} style={{ height: contentHeight }}>
        <div
          className={classes.window}
          style={{ height: Math.min(viewHeight, contentHeight), lineHeight: `${ROW_HEIGHT}px` }}
        >
          <div style={{ translate: `0 ${-(top % ROW_HEIGHT)}px` }}>
            {data?.content.slice(from, from + visible).map(({ text, line }, offset) => {
              const row = data.rows[from + offset]!
              const task = headings.get(row)
              return (
                <div
                  key={row}
                  ref={row === marked ? revealMatch : undefined}
                  className={classes.row}
                  style={{ height: ROW_HEIGHT }}
                  data-marked={row === marked || undefined}
                >
                  <span className={classes.number} data-line={line ?? '↪'} aria-hidden />
                  {task ? (
                    <TaskHeading
                      task={task}
                      text={text}
                      sought={sought}
                      folded={isFolded(task)}
                      onToggle={() => onToggle(task)}
                    />
                  ) : (
                    <LogText text={text} sought={sought} />
                  )}
                </div>
              )
            })}
          </div>
        </div>
      </div>
    </div>
  )
}
