import type { Command } from 'commander'
import { resolve } from 'node:path'
import { describeProblem } from '../../../shared/problem.ts'
import { counted, listed } from '../../../shared/words.ts'
import { findBundle } from '../find-bundle.ts'
import { findCluster } from '../find-object.ts'
import { collect } from '../options.ts'
import { perform, type Terminal } from '../terminal.ts'
import { readVaultOptions, takingVaultPasswords, type VaultOptions } from '../vault-options.ts'

interface CreateOptions extends VaultOptions {
  collection: string[]
  inventory?: string[]
  topologies?: boolean
  site?: string
  vars?: string
  storePasswords?: boolean
}

/** False, from a `--no-` option, goes back to the default. */
interface EditOptions {
  collection?: string[]
  site?: string | false
  ansible?: string | false
}

function bundleIdsOf({ call }: Terminal, names: string[]): Promise<number[]> {
  return Promise.all(names.map(async (name) => (await findBundle(call, name)).id))
}

async function create(terminal: Terminal, name: string, options: CreateOptions): Promise<void> {
  const created = await terminal.call('tdp.create', {
    name,
    bundleIds: await bundleIdsOf(terminal, options.collection),
    sources: options.inventory?.map((path) => resolve(path)),
    withTopologies: options.topologies,
    siteFolder: options.site && resolve(options.site),
    variablesFolder: options.vars && resolve(options.vars),
    vaultPasswords: await readVaultOptions(options),
    storePasswords: options.storePasswords,
  })
  terminal.print(created, `Created ${name} from ${listed(options.collection)}.`)
}

async function edit(terminal: Terminal, name: string, { collection, site, ansible }: EditOptions): Promise<void> {
  const { id } = await findCluster(terminal.call, name)
  const pathOf = (given: EditOptions['site']): string | null | undefined =>
    given === false ? null : given && resolve(given)
  await terminal.call('tdp.update', {
    clusterId: id,
    bundleIds: collection && (await bundleIdsOf(terminal, collection)),
    siteFolder: pathOf(site),
    ansible: pathOf(ansible),
  })
  terminal.print({ id }, `Saved ${name}.`)
}

async function show(terminal: Terminal, name: string): Promise<void> {
  const { id } = await findCluster(terminal.call, name)
  const { collections, siteFolder, ansible, operations, warnings, graph } = await terminal.call('tdp.get', {
    clusterId: id,
  })
  const special = operations.filter(({ node }) => node === null).map((operation) => operation.name)
  terminal.print({ collections, siteFolder, ansible, operations, warnings }, () =>
    [
      `Collections: ${collections.map((collection) => `${collection.name} ${collection.version}`.trim()).join(', ')}`,
      `Site folder: ${siteFolder ?? 'none'}`,
      `Ansible: ${ansible ?? "the console's"}`,
      `Graph: ${counted(graph.steps.length, 'node')}, ${counted(graph.edges.length, 'edge')}`,
      `Special actions: ${special.join(', ') || 'none'}`,
      ...warnings.map((warning) => `warning: ${describeProblem(warning)}`),
    ].join('\n'),
  )
}

export function define(command: Command): void {
  const collection = ['--collection <bundle>', 'a loaded collection, core first (repeatable)', collect] as const
  const site = ['--site <dir>', "where playbooks start: the folder of the site's ansible.cfg and files/"] as const
  command.description('create TDP clusters, and choose their collections and Ansible')
  takingVaultPasswords(command.command('create <name>'))
    .description('create a cluster from collections and an inventory')
    .requiredOption(...collection)
    .option('-i, --inventory <source>', 'an inventory file or folder (repeatable)', collect)
    .option('--topologies', "also read each collection's topology.ini")
    .option(...site)
    .option('--vars <dir>', 'an existing tdp_vars folder to import')
    .option('--store-passwords', 'store the vault passwords, rather than ask at each launch')
    .action(perform(create))
  command
    .command('edit <cluster>')
    .description('replace its list of collections, or change its site folder or Ansible')
    .option(...collection)
    .option(...site)
    .option('--no-site', 'use no site folder')
    .option('--ansible <path>', 'an ansible-playbook, its folder or its virtual environment')
    .option('--no-ansible', "use the console's Ansible")
    .action(perform(edit))
  command
    .command('show <cluster>')
    .description('show its collections, special actions and lint warnings')
    .action(perform(show))
}
