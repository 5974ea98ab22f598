import { join } from 'node:path'
import type { Call } from '../../../../shared/contract/index.ts'
import type { LaunchRequest } from '../../../../shared/launch.ts'
import type { TemplateFields, TemplateRequest } from '../../../../shared/template.ts'
import { scratchConsole } from '../../../api/testing/scratch-console.ts'
import { scratchFolder } from '../../../platform/testing/files.ts'

export const ZONED_HOSTS = `
[east]
e1
e2
[west]
w1
[elsewhere]
x1
[east:vars]
zone=east-nodes
[west:vars]
zone=west-nodes
`

interface Project {
  call: Call
  dataDir: string
  bundleId: number
  clusterId: number
  templateId: number
  idOf: (host: string) => number
  request: (more?: Partial<TemplateRequest>) => TemplateRequest
  edit: (changes: Partial<TemplateFields>) => Promise<unknown>
  disable: (...hosts: string[]) => Promise<unknown>
  /** The jobs of a launch, each as `groups: hosts`. */
  jobs: (request?: LaunchRequest) => Promise<string[]>
}

/** A console with a loaded project, its inventory, two instance groups without nodes, and a template that routes by `zone`. */
export async function project(
  fields: Partial<TemplateFields> = {},
  files: Record<string, string> = {},
  { call, dataDir } = scratchConsole(),
): Promise<Project> {
  const folder = scratchFolder({ hosts: ZONED_HOSTS, 'site.yml': '- hosts: all\n  gather_facts: false\n', ...files })
  const [{ id: bundleId }, { clusterId }] = await Promise.all([
    call('bundles.load', { path: folder }),
    call('inventory.import', { sources: [join(folder, 'hosts')], into: { name: 'prod' } }),
  ])
  for (const name of ['east-nodes', 'west-nodes']) await call('instanceGroups.create', { name })
  const { id: templateId } = await call('templates.create', {
    name: 'Baseline',
    bundleId,
    clusterId,
    playbook: 'site.yml',
    instanceGroupRoutingVar: 'zone',
    ...fields,
  })
  const hosts = await call('hosts.list', { clusterId })
  const idOf = (name: string): number => hosts.find((host) => host.name === name)!.id
  const request = (more = {}): TemplateRequest => ({ kind: 'template', templateId, ...more })
  return {
    call,
    dataDir,
    bundleId,
    clusterId,
    templateId,
    idOf,
    request,
    edit: (changes) => call('templates.update', { templateId, changes }),
    disable: (...names) => call('hosts.setEnabled', { hostIds: names.map(idOf), enabled: false }),
    async jobs(given = request()) {
      const { plan } = await call('runs.preview', { request: given })
      return plan.steps.map(({ buckets: [bucket] }) => `${bucket!.instanceGroups.join()}: ${bucket!.hosts.join(' ')}`)
    },
  }
}
