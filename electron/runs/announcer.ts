import type { ChangeEvent } from '../../shared/events.ts'
import type { Store } from '../store/store.ts'

const GATHER_MS = 100

/** Publishes each event at most once in a tenth of a second, however fast logs grow and steps end. */
export interface Announcer {
  announce: (event: ChangeEvent) => void
  flush: () => void
}

export function createAnnouncer(store: Store): Announcer {
  const gathered = new Map<string, ChangeEvent>()
  let timer: NodeJS.Timeout | undefined

  function flush(): void {
    clearTimeout(timer)
    timer = undefined
    const events = [...gathered.values()]
    gathered.clear()
    events.forEach(store.publish)
  }

  return {
    announce(event) {
      gathered.set(JSON.stringify(event), event)
      timer ??= setTimeout(flush, GATHER_MS)
    },
    flush,
  }
}
