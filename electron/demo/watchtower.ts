import type { DemoPart } from '../../shared/contract/demo.ts'
import { SHOP_CLUSTER } from './shop.ts'
import { DEMO_DESCRIPTION, demoBundle, findDemoCluster, type Workshop } from './workshop.ts'

const CLUSTER = 'demo-watchtower'

async function createWatchtower(workshop: Workshop): Promise<number> {
  const { call, sandbox } = workshop
  const bundleId = await demoBundle(workshop, 'watchtower', 'watchtower', '1.0')
  const { id: clusterId } = await call('clusters.create', { name: CLUSTER, description: DEMO_DESCRIPTION, bundleId })
  const changes = [{ key: 'base_dir', value: sandbox }]
  await call('config.set', { objectId: clusterId, changes, message: 'Keep the files in the sandbox' })
  await call('services.add', { clusterId, names: ['monitoring'] })
  return clusterId
}

/** It has no hosts of its own: Register brings in those of the shop. */
export async function setUpWatchtower(workshop: Workshop): Promise<DemoPart> {
  const clusterId = (await findDemoCluster(workshop, CLUSTER)) ?? (await createWatchtower(workshop))
  const form = { values: { cluster_name: SHOP_CLUSTER }, active: {} }
  return {
    title: "An umbrella cluster with agents on the shop's hosts",
    clusterId,
    launch: { kind: 'action', objectId: clusterId, action: 'register', form },
  }
}
