import type { DemoPart } from '../../shared/contract/demo.ts'
import {
  addSandboxHosts,
  DEMO_DESCRIPTION,
  demoBundle,
  findDemoCluster,
  mapComponents,
  type Workshop,
} from './workshop.ts'

export const SHOP_CLUSTER = 'demo-shop'

const ACTION_IN_STATE: Record<string, string> = { installed: 'reconfigure', upgrade_failed: 'revert' }

async function createShop(workshop: Workshop): Promise<number> {
  const { call, sandbox } = workshop
  const bundleId = await demoBundle(workshop, 'shop', 'shop', '1.0')
  const { id: clusterId } = await call('clusters.create', {
    name: SHOP_CLUSTER,
    description: DEMO_DESCRIPTION,
    bundleId,
  })
  await call('config.set', {
    objectId: clusterId,
    changes: [{ key: 'base_dir', value: sandbox }],
    message: 'Keep the files in the sandbox',
  })
  await call('services.add', { clusterId, names: ['store', 'web'] })
  await addSandboxHosts(workshop, clusterId, 'demo-db[1:2] demo-web[1:2]')
  await mapComponents(workshop, clusterId, {
    'store.primary': ['demo-db1'],
    'store.replica': ['demo-db2'],
    'web.server': ['demo-web1', 'demo-web2'],
  })
  return clusterId
}

export async function setUpShop(workshop: Workshop): Promise<DemoPart> {
  const clusterId = (await findDemoCluster(workshop, SHOP_CLUSTER)) ?? (await createShop(workshop))
  await demoBundle(workshop, 'shop-2.0', 'shop', '2.0')
  const { state } = await workshop.call('objects.get', { objectId: clusterId })
  const action = ACTION_IN_STATE[state] ?? 'install'
  return { title: 'A shop from an ADCM bundle', clusterId, launch: { kind: 'action', objectId: clusterId, action } }
}
