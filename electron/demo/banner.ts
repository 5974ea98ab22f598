import { join } from 'node:path'
import type { DemoPart } from '../../shared/contract/demo.ts'
import { addSandboxHosts, DEMO_DESCRIPTION, demoBundle, findDemoCluster, type Workshop } from './workshop.ts'

const CLUSTER = 'demo-cloud'

async function createCloud(workshop: Workshop): Promise<number> {
  const { call, sandbox } = workshop
  const bundleId = await demoBundle(workshop, 'banner', 'banner', '1.0.0')
  const { id: clusterId } = await call('clusters.create', { name: CLUSTER, description: DEMO_DESCRIPTION })
  await call('plugins.setPlatform', { clusterId, changes: { folder: join(sandbox, '{host}', 'etc') } })
  await addSandboxHosts(workshop, clusterId, 'demo-controller demo-compute')
  for (const name of ['controller', 'compute'])
    await call('inventory.saveGroup', { clusterId, name, create: true, hosts: [`demo-${name}`] })
  await call('plugins.enable', { clusterId, bundleId })
  return clusterId
}

export async function setUpBanner(workshop: Workshop): Promise<DemoPart> {
  const clusterId = (await findDemoCluster(workshop, CLUSTER)) ?? (await createCloud(workshop))
  return { title: 'A login banner from a Fuel plugin', clusterId, launch: { kind: 'plugins', clusterId } }
}
