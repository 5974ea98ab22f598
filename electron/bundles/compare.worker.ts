import { existsSync, statSync } from 'node:fs'
import type { SourceState } from '../../shared/contract/bundles.ts'
import { serveInWorker } from '../platform/worker.ts'
import { digestOf, listFolder, stampOf } from './folder.ts'

export async function compareSource({
  source,
  stamp,
  digest,
}: {
  source: string
  stamp: string
  digest: string
}): Promise<SourceState> {
  if (!existsSync(source)) return 'missing'
  try {
    if (stampOf(source) === stamp) return 'same'
    return statSync(source).isDirectory() && (await digestOf(source, listFolder(source))) === digest
      ? 'same'
      : 'changed'
  } catch {
    // It could be read when it was loaded. Reloading will say what is wrong with it now.
    return 'changed'
  }
}

await serveInWorker(compareSource)
