import { join } from 'node:path'
import type { demoMethods } from '../../../shared/contract/demo.ts'
import { setUpDemo } from '../../demo/demo.ts'
import type { Handlers } from '../handler.ts'

export const demoHandlers: Handlers<typeof demoMethods> = {
  async 'demo.setUp'(_, { store, call }) {
    const sandbox = join(store.dataDir, 'sandbox')
    return { sandbox, parts: await setUpDemo({ call, sandbox }) }
  },
}
