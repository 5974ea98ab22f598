import { serveInWorker } from '../../platform/worker.ts'
import { pack } from './pack.ts'

await serveInWorker(pack)
