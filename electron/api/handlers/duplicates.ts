import type { duplicateMethods } from '../../../shared/contract/duplicates.ts'
import {
  duplicateByHand,
  listSharing,
  recordsOfMachine,
  removeDuplicatesByHand,
  sharedHosts,
} from '../../topology/sharing.ts'
import type { Handlers } from '../handler.ts'

export const duplicateHandlers: Handlers<typeof duplicateMethods> = {
  'duplicates.create': ({ clusterId, hostIds }, { store }) => duplicateByHand(store, clusterId, hostIds),
  'duplicates.remove': ({ hostIds }, { store }) => {
    removeDuplicatesByHand(store, hostIds)
    return {}
  },
  'duplicates.ofHost': ({ hostId }, { store }) => recordsOfMachine(store, hostId),
  'duplicates.sharing': (_, { store }) => listSharing(store),
  'duplicates.between': ({ sourceId, targetId }, { store }) => sharedHosts(store, sourceId, targetId),
}
