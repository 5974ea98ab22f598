import type { DemoPart } from '../../shared/contract/demo.ts'
import { unsafe } from '../../shared/value.ts'
import { patchYaml } from '../formats/yaml/patch.ts'
import { resourcePath } from '../platform/installation.ts'
import { parseVariables } from '../topology/tdp-variables/values.ts'
import { DEMO_DESCRIPTION, demoBundle, findDemoCluster, type Workshop } from './workshop.ts'

const CLUSTER = 'demo-platform'

async function keepFilesInSandbox({ call, sandbox }: Workshop, clusterId: number): Promise<void> {
  const address = { clusterId, file: 'all/all.yml' }
  const defaults = (await call('variables.get', address)).text!
  const text = patchYaml(defaults, { ...parseVariables(defaults, address.file), base_dir: unsafe(sandbox) })
  await call('variables.save', { ...address, text, message: 'Keep the files in the sandbox' })
}

async function createPlatform(workshop: Workshop): Promise<number> {
  const { call } = workshop
  const bundleIds = [
    await demoBundle(workshop, 'tdp/platform', 'windlass.platform', '1.0.0'),
    await demoBundle(workshop, 'tdp/site', 'windlass.site', '1.0.0'),
  ]
  const sources = [resourcePath('demo', 'tdp/hosts.ini')]
  const cluster = { name: CLUSTER, description: DEMO_DESCRIPTION, bundleIds, sources, withTopologies: true }
  const { id: clusterId } = await call('tdp.create', cluster)
  const hosts = await call('hosts.list', { clusterId })
  await call('connections.set', { hostIds: hosts.map(({ id }) => id), changes: { local: true } })
  await keepFilesInSandbox(workshop, clusterId)
  return clusterId
}

export async function setUpPlatform(workshop: Workshop): Promise<DemoPart> {
  const clusterId = (await findDemoCluster(workshop, CLUSTER)) ?? (await createPlatform(workshop))
  const launch = { kind: 'operations', clusterId, selection: { type: 'dag' } } as const
  return { title: 'A platform from two TDP collections', clusterId, launch }
}
