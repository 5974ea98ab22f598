import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { resourcePath } from '../../electron/platform/installation.ts'
import type { Call } from '../../shared/contract/index.ts'
import type { Benchmark } from './harness.ts'
import { againstStock } from './hosts/contest.ts'
import { FACTS, type Work } from './hosts/trial.ts'

const WATCHED = 'shop'
const PLAYBOOK = 'playbooks/install.yaml'

/** The demo asks only for the least facts. Here it gathers them all, as most bundles do. */
function copyWatchtower(folder: string): string {
  const root = join(folder, 'watchtower')
  cpSync(resourcePath('demo', 'watchtower'), root, { recursive: true })
  writeFileSync(
    join(root, PLAYBOOK),
    readFileSync(join(root, PLAYBOOK), 'utf8').replace(/(?<=gather_subset: ).*/, JSON.stringify(FACTS)),
  )
  return root
}

/** What the playbook reads of the inventory that ADCM would write. */
function stockInventory(hosts: string[]): string {
  const vars = {
    cluster: { config: { base_dir: '~/windlass-demo', label: WATCHED } },
    services: { monitoring: { config: { interval: 60 } } },
    job: { id: 1 },
  }
  const agents = { hosts: Object.fromEntries(hosts.map((name) => [name, {}])) }
  return JSON.stringify({ all: { vars, children: { 'monitoring.agent.add': agents } } })
}

async function createCluster(call: Call, name: string, path: string): Promise<number> {
  const { id: bundleId } = await call('bundles.load', { path })
  return (await call('clusters.create', { name, bundleId })).id
}

async function prepareRegister(call: Call, folder: string, hosts: string[]): Promise<Work> {
  const watched = await createCluster(call, WATCHED, resourcePath('demo', 'shop'))
  await call('hosts.add', { clusterId: watched, text: hosts.join(' ') })
  const root = copyWatchtower(folder)
  const objectId = await createCluster(call, 'watchtower', root)
  await call('services.add', { clusterId: objectId, names: ['monitoring'] })
  const inventory = join(folder, 'inventory.json')
  writeFileSync(inventory, stockInventory(hosts))
  const form = { values: { cluster_name: WATCHED }, active: {} }
  return {
    launch: { request: { kind: 'action', objectId, action: 'register', form } },
    commands: [[join(root, PLAYBOOK), `--inventory=${inventory}`, '--forks=5']],
  }
}

export const benchmark: Benchmark = (size, options) => {
  const hosts = Array.from({ length: size === 'tiny' ? 1 : 20 }, (_, index) => `h${index + 1}`)
  return againstStock(
    'the playbook of Register under stock Ansible with 5 forks ÷ the whole action in Windlass',
    {
      hosts,
      prepare: (call, folder) => prepareRegister(call, folder, hosts),
      steady: (text) => text.replace(/^.*\d\d:\d\d:\d\d.*$|job \d+/m, ''),
    },
    size,
    options,
  )
}
