import type { hostRecordMethods } from '../../../shared/contract/host-records.ts'
import { factsOf } from '../../runs/hosts/facts.ts'
import { historyOf, outputsOf } from '../../runs/hosts/history.ts'
import { holdsInventory } from '../../topology/host-names.ts'
import { getObject, getObjects } from '../../topology/objects.ts'
import type { Handlers } from '../handler.ts'

export const hostRecordHandlers: Handlers<typeof hostRecordMethods> = {
  'hosts.facts': ({ hostId }, { store }) => factsOf(store, getObject(store, hostId, 'host').id),
  'hosts.history': ({ hostId }, { store }) => historyOf(store, getObject(store, hostId, 'host').id),
  async 'hosts.askedVaults'({ hostIds }, { store, call }) {
    const clusterIds = new Set(getObjects(store, hostIds, 'host').flatMap(({ clusterId }) => clusterId ?? []))
    const clusters = getObjects(store, [...clusterIds]).filter(holdsInventory)
    const vaults = await Promise.all(clusters.map(({ id }) => call('vaults.list', { clusterId: id })))
    return [...new Set(vaults.flat().flatMap(({ id, asked }) => (asked ? id : [])))]
  },
  'hosts.outputs': (page, { store }) => outputsOf(store, page),
}
