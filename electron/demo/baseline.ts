import type { DemoPart } from '../../shared/contract/demo.ts'
import { unsafe } from '../../shared/value.ts'
import { resourcePath } from '../platform/installation.ts'
import { addSandboxHosts, DEMO_DESCRIPTION, demoBundle, findDemoCluster, type Workshop } from './workshop.ts'

const CLUSTER = 'demo-offices'
const TEMPLATE = 'Demo baseline'

async function createOffices(workshop: Workshop): Promise<number> {
  const { call } = workshop
  const { id: clusterId } = await call('clusters.create', { name: CLUSTER, description: DEMO_DESCRIPTION })
  await addSandboxHosts(workshop, clusterId, 'demo-hq[1:2] demo-branch1')
  await call('inventory.import', { sources: [resourcePath('demo', 'demo-baseline', 'inventory')], into: { clusterId } })
  return clusterId
}

async function createTemplate(workshop: Workshop, clusterId: number): Promise<{ id: number }> {
  return workshop.call('templates.create', {
    name: TEMPLATE,
    description: 'Part of the demo: one template, and one job for each zone.',
    bundleId: await demoBundle(workshop, 'demo-baseline', 'demo-baseline', ''),
    playbook: 'site.yml',
    clusterId,
    variables: JSON.stringify({ base_dir: unsafe(workshop.sandbox) }),
    instanceGroupRoutingVar: 'zone_instance_group',
    asked: ['limit', 'check', 'diff'],
  })
}

export async function setUpBaseline(workshop: Workshop): Promise<DemoPart> {
  const clusterId = (await findDemoCluster(workshop, CLUSTER)) ?? (await createOffices(workshop))
  const known = (await workshop.call('templates.list', {})).find(
    (template) => template.name === TEMPLATE && template.clusterId === clusterId,
  )
  const { id: templateId } = known ?? (await createTemplate(workshop, clusterId))
  return { title: 'A job template routed by zone', clusterId, launch: { kind: 'template', templateId } }
}
