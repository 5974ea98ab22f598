import { useVirtualizer } from '@tanstack/react-virtual'
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react'
import classes from './parameter-form.module.css'

const MOST_DRAWN_AT_ONCE = 50

interface VirtualRowsProps<Row> {
  rows: readonly Row[]
  renderRow: (row: Row) => ReactNode
  /** Scrolls to `index`, unless it is negative, each time that `when` changes while the focus is elsewhere. */
  reveal?: { index: number; when: unknown }
}

/** A scrolling column of rows of any height. Of a long one, only those in view exist. */
export function VirtualRows<Row extends { path: string }>({
  rows,
  renderRow,
  reveal,
}: VirtualRowsProps<Row>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null)
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    getItemKey: (index) => rows[index]!.path,
    estimateSize: () => 52,
    overscan: rows.length <= MOST_DRAWN_AT_ONCE ? MOST_DRAWN_AT_ONCE : 6,
  })
  const scroll = useEffectEvent(() => {
    if (!reveal || reveal.index < 0 || scroller.current?.contains(document.activeElement)) return
    virtualizer.scrollToIndex(reveal.index, { align: 'center' })
  })
  useEffect(() => scroll(), [reveal?.when])

  const items = virtualizer.getVirtualItems()
  return (
    <div ref={scroller} className={classes.scroller}>
      <div style={{ height: virtualizer.getTotalSize(), paddingTop: items[0]?.start }}>
        {items.map(({ key, index }) => (
          <div key={key} ref={virtualizer.measureElement} data-index={index}>
            {renderRow(rows[index]!)}
          </div>
        ))}
      </div>
    </div>
  )
}
