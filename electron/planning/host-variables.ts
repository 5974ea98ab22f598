import { join } from 'node:path'
import { lookUp, type Mapping } from '../../shared/value.ts'
import type { InventoryVariables } from '../ansible/connection-check.ts'
import { getObjects } from '../topology/objects.ts'
import { Handover } from './actions/handover.ts'
import { hostNodes } from './actions/nodes.ts'

/** What the hosts' own inventory entries hold, so that a connection test logs in as their jobs do. */
export const hostInventoryVariables: InventoryVariables = (store, hostIds, privateDir) => {
  const hosts = getObjects(store, hostIds, 'host')
  const handover = new Handover(join(privateDir, 'files'))
  const nodes = hostNodes(store, hosts, handover)
  handover.writeFiles()
  return {
    byHost: new Map(hosts.map(({ id, name }) => [id, lookUp(nodes, name) as Mapping])),
    secrets: [...handover.secrets],
  }
}
