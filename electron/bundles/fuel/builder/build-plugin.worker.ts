import { serveInWorker } from '../../../platform/worker.ts'
import { buildPlugin } from './build.ts'

await serveInWorker(buildPlugin)
