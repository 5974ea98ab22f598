import type { ReactNode } from 'react'
import { useApi } from '../ui/api.ts'
import { useNow } from '../ui/time.tsx'

function inWords(seconds: number): string {
  if (seconds < 0) return 'longer than usual'
  if (seconds < 60) return `about ${Math.max(5, Math.ceil(seconds / 5) * 5)} s left`
  return seconds < 5400 ? `about ${Math.round(seconds / 60)} min left` : `about ${(seconds / 3600).toFixed(1)} h left`
}

export function TimeLeft({ runId }: { runId: number }): ReactNode {
  const endsAt = useApi('runs.estimate', { runId }).data?.endsAt
  const now = useNow(1000)
  return endsAt ? <span title="Estimated from earlier runs"> · {inWords((endsAt - now) / 1000)}</span> : null
}
