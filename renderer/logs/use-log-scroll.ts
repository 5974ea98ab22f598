import { useElementSize } from '@mantine/hooks'
import { type HTMLAttributes, useLayoutEffect, useRef, useState } from 'react'

export const ROW_HEIGHT = 18
/** Below the tallest element that Chromium lays out, even at four device pixels to the pixel. */
const TALLEST = 8_000_000
const ROWS_OF_CONTEXT = 3

export interface LogScroll {
  /** For the element that scrolls. */
  scroller: HTMLAttributes<HTMLDivElement> & { ref: (element: HTMLDivElement | null) => void }
  contentHeight: number
  viewHeight: number
  /** The distance from the first row to the top of the view, as if every row were drawn. */
  top: number
  following: boolean
  follow: () => void
  pause: () => void
  goTo: (position: number) => void
}

/** Scrolls any number of rows: past the browser's limit, the scroll bar stands for the distance at a smaller scale. */
export function useLogScroll(rowCount: number): LogScroll {
  const { ref: measure, height: viewHeight } = useElementSize<HTMLDivElement>()
  const [element, setElement] = useState<HTMLDivElement | null>(null)
  const [place, setPlace] = useState<number | 'end'>('end')
  const knownScrollTop = useRef(0)

  const contentHeight = Math.min(rowCount * ROW_HEIGHT, TALLEST)
  const furthest = Math.max(rowCount * ROW_HEIGHT - viewHeight, 0)
  const scale = furthest > 0 ? furthest / (contentHeight - viewHeight) : 1
  const top = place === 'end' ? furthest : Math.min(place, furthest)

  useLayoutEffect(() => measure(element), [measure, element])
  useLayoutEffect(() => {
    if (!element || Math.abs(knownScrollTop.current - top / scale) < 1) return
    element.scrollTo({ top: top / scale })
    knownScrollTop.current = element.scrollTop
  }, [element, top, scale])

  return {
    scroller: {
      ref: setElement,
      onScroll({ currentTarget: { scrollTop } }) {
        if (scrollTop === knownScrollTop.current) return
        knownScrollTop.current = scrollTop
        setPlace(scrollTop >= contentHeight - viewHeight - 2 ? 'end' : scrollTop * scale)
      },
      // A fast log could otherwise pull the view back to its end before the scroll event comes.
      onWheel({ deltaY }) {
        if (deltaY < 0 && place === 'end' && furthest > 0) setPlace(top)
      },
    },
    contentHeight,
    viewHeight,
    top,
    following: place === 'end',
    follow: () => setPlace('end'),
    pause: () => setPlace(top),
    goTo: (position) => setPlace(Math.max(position - ROWS_OF_CONTEXT, 0) * ROW_HEIGHT),
  }
}
