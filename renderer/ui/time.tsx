import { type ReactNode, useEffect, useState } from 'react'
import { formatAgo, formatDuration, formatMoment, type Moment } from './time-format.ts'

/** The time now, renewed at the given pace. A null pace stops the clock. */
export function useNow(everyMilliseconds: number | null): number {
  const [now, setNow] = useState(Date.now)
  useEffect(() => {
    if (everyMilliseconds === null) return
    const timer = setInterval(() => setNow(Date.now()), everyMilliseconds)
    return () => clearInterval(timer)
  }, [everyMilliseconds])
  return now
}

/** "5 min ago", with the exact time on hover. */
export function Ago({ at }: { at: Moment | null }): ReactNode {
  const now = useNow(30_000)
  if (at === null) return null
  return (
    <time dateTime={new Date(at).toISOString()} title={formatMoment(at)}>
      {formatAgo(at, now)}
    </time>
  )
}

/** A duration that counts on until it has an end. */
export function Elapsed({ from, to }: { from: Moment | null; to: Moment | null }): ReactNode {
  const now = useNow(from !== null && to === null ? 1000 : null)
  if (from === null) return null
  const milliseconds = Math.max(0, new Date(to ?? now).getTime() - new Date(from).getTime())
  return <time dateTime={`PT${milliseconds / 1000}S`}>{formatDuration(milliseconds)}</time>
}
