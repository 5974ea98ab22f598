import type { ReactNode } from 'react'
import type { Timetable } from '../../shared/contract/triggers.ts'
import { formatInZone } from '../../shared/trigger-words.ts'
import { useApi } from '../ui/api.ts'
import { Failure } from '../ui/failure.tsx'

export function NextTimes({ cron, timeZone }: Timetable): ReactNode {
  const { data: times, error } = useApi('triggers.nextTimes', { cron, timeZone }, { keepPrevious: true })
  if (error) return <Failure error={error} />
  return (
    <div role="group" aria-label="Next times">
      <strong>{times?.length === 0 ? 'That time never comes' : `Next times, in ${timeZone}`}</strong>
      {times?.map((at) => (
        <div key={at} className="muted">
          {formatInZone(at, timeZone)}
        </div>
      ))}
    </div>
  )
}
