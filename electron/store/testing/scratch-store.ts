import { randomBytes } from 'node:crypto'
import { onTestFinished } from 'vitest'
import { scratchFolder } from '../../platform/testing/files.ts'
import { KEY_BYTES } from '../sealer.ts'
import { openStore, type Store } from '../store.ts'

/** A real, empty store that lasts as long as the test. */
export function scratchStore(): Store {
  const store = openStore(scratchFolder(), { bytes: randomBytes(KEY_BYTES), location: 'file' })
  onTestFinished(() => store.close())
  return store
}
