import { serveInWorker } from '../../platform/worker.ts'
import { searchLog } from './search.ts'

await serveInWorker(searchLog)
