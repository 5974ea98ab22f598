import { serveInWorker } from '../../../platform/worker.ts'
import { checkPlugin } from './build.ts'

await serveInWorker(checkPlugin)
