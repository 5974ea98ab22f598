import { isAbsolute } from 'node:path'
import type { ImportRequest } from '../../../shared/contract/inventory.ts'
import { refuseIfAny } from '../../../shared/problem.ts'
import type { InventoryReading } from '../../formats/inventory/read.ts'
import { inWorker } from '../../platform/worker.ts'
import type { Store } from '../../store/store.ts'
import { knownPasswords } from '../../topology/inventory/vaults.ts'
import { requireAnsible } from '../installations.ts'
import type { readSources } from './read-inventory.worker.ts'

/** Reads off the main thread, with the cluster's stored vault passwords and those given. */
export async function readImportSources(store: Store, request: ImportRequest): Promise<InventoryReading> {
  const { sources, into } = request
  refuseIfAny(
    sources.filter((source) => !isAbsolute(source)).map((file) => ({ file, message: 'Give the full path.' })),
    'The inventory cannot be read.',
  )
  return inWorker<typeof readSources>(new URL('./read-inventory.worker.ts', import.meta.url), {
    sources,
    vaultPasswords: knownPasswords(store, 'clusterId' in into ? into.clusterId : undefined, request.vaultPasswords),
    ansible: request.runDynamic ? await requireAnsible(store) : undefined,
  })
}
