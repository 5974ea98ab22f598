import type { Query, QueryClient } from '@tanstack/react-query'
import { contract } from '../../shared/contract/index.ts'
import type { Method } from '../../shared/contract/method.ts'
import type { ChangeEvent } from '../../shared/events.ts'

const methods: Record<string, Method | undefined> = contract
const pauseMilliseconds = 100

/** A query's key is `[method, input]`. */
function outdates(event: ChangeEvent, [name, input]: Query['queryKey']): boolean {
  if (event.topic === 'estate') return true
  if (methods[String(name)]?.follows !== event.topic) return false
  const { runId, jobId } = (input ?? {}) as { runId?: number; jobId?: number }
  return event.topic === 'run' ? (runId ?? event.runId) === event.runId : (jobId ?? event.jobId) === event.jobId
}

/**
 * Returns the listener that refetches outdated queries. A fetch in flight is left to finish and then repeated:
 * cancelling it would starve a slow query under a stream of events, and trusting it could miss the last one.
 */
export function refreshOnChange(client: QueryClient): (event: ChangeEvent) => void {
  const cache = client.getQueryCache()
  const outdated = new Set<Query>()
  let pausing = false

  function refresh(): void {
    if (pausing) return
    const ready = new Set([...outdated].filter((query) => query.state.fetchStatus === 'idle'))
    if (ready.size === 0) return
    for (const query of ready) outdated.delete(query)
    pausing = true
    setTimeout(() => {
      pausing = false
      refresh()
    }, pauseMilliseconds)
    void client.invalidateQueries({ predicate: (query) => ready.has(query) })
  }

  cache.subscribe(({ type, query }) => {
    if (type === 'updated' && outdated.has(query)) queueMicrotask(refresh)
  })
  return (event) => {
    for (const query of cache.getAll()) if (outdates(event, query.queryKey)) outdated.add(query)
    refresh()
  }
}
