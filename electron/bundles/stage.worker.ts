import { serveInWorker } from '../platform/worker.ts'
import { stageBundle } from './read.ts'

await serveInWorker(stageBundle)
