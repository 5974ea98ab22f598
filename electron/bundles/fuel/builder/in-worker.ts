import type { PluginReport } from '../../../../shared/contract/plugins.ts'
import { inWorker } from '../../../platform/worker.ts'
import type { buildPlugin, checkPlugin } from './build.ts'

export function checkInWorker(folder: string): Promise<PluginReport> {
  return inWorker<typeof checkPlugin>(new URL('./check-plugin.worker.ts', import.meta.url), folder)
}

export function buildInWorker(folder: string): ReturnType<typeof buildPlugin> {
  return inWorker<typeof buildPlugin>(new URL('./build-plugin.worker.ts', import.meta.url), folder)
}
