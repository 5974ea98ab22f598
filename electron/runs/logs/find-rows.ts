import { inWorker } from '../../platform/worker.ts'
import { sizeOf } from './log-index.ts'
import { searchLog, type Matches, type Search } from './search.ts'

/** A log up to this size is searched in less time than a worker takes to start. */
const SMALL_LOG_BYTES = 2 ** 21

export async function findRows(search: Search): Promise<Matches> {
  if (sizeOf(search.files.text) <= SMALL_LOG_BYTES) return searchLog(search)
  return inWorker<typeof searchLog>(new URL('./search.worker.ts', import.meta.url), search)
}
