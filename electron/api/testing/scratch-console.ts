import { onTestFinished } from 'vitest'
import { scratchFolder } from '../../platform/testing/files.ts'
import { connect, type Connection } from '../connection.ts'

// Tests must leave nothing in a developer's keychain.
process.env.WINDLASS_KEY_STORE = 'file'

/** The whole console on a data directory of its own, for tests that go through the contract. */
export function scratchConsole(dataDir = scratchFolder()): Connection & { dataDir: string } {
  const connection = connect(dataDir)
  onTestFinished(() => connection.close('stop-runs'))
  return { ...connection, dataDir }
}
