import type { connectionMethods } from '../../../shared/contract/connections.ts'
import { testConnections, trustHostKey, type TestSetting } from '../../ansible/connection-check.ts'
import {
  defaultConnection,
  requireConnections,
  setConnections,
  setDefaultConnection,
  viewOf,
} from '../../ansible/connections.ts'
import { closeMasters } from '../../ansible/ssh/masters.ts'
import { hostInventoryVariables } from '../../planning/host-variables.ts'
import { remotesOf } from '../../planning/placement/host-routes.ts'
import { noteReached } from '../../runs/hosts/history.ts'
import type { Store } from '../../store/store.ts'
import { getObjects, refOf } from '../../topology/objects.ts'
import type { Handlers } from '../handler.ts'

function asJobsSee(store: Store, hostIds: number[]): TestSetting {
  return { variables: hostInventoryVariables, remotes: remotesOf(store, hostIds) }
}

export const connectionHandlers: Handlers<typeof connectionMethods> = {
  'connections.get'({ hostIds }, { store }) {
    const hosts = requireConnections(store, hostIds)
    const originalIds = hosts.flatMap(({ id, ownerId }) => (ownerId === id ? [] : ownerId))
    return {
      ...viewOf(hosts.map(({ connection }) => connection)),
      originals: getObjects(store, originalIds).map(refOf),
    }
  },
  async 'connections.set'({ hostIds, changes }, { store }) {
    setConnections(store, hostIds, changes)
    await closeMasters(store)
    return {}
  },
  'connections.getDefaults': (_, { store }) => viewOf([defaultConnection(store)]),
  async 'connections.setDefaults'({ changes }, { store }) {
    setDefaultConnection(store, changes)
    await closeMasters(store)
    return {}
  },
  async 'connections.test'({ hostIds }, { store }) {
    const tests = await testConnections(store, hostIds, asJobsSee(store, hostIds))
    noteReached(store, tests)
    return tests
  },
  async 'connections.trustKey'({ hostId, fingerprint }, { store }) {
    const test = await trustHostKey(store, hostId, fingerprint, asJobsSee(store, [hostId]))
    noteReached(store, [test])
    return test
  },
}
