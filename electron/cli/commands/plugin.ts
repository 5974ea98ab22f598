import { Option, type Command } from 'commander'
import type { PluginSummary } from '../../../shared/contract/plugins.ts'
import { platformOs, pluginStage, type PlatformOs, type PluginStage } from '../../../shared/plugins.ts'
import { findBundle } from '../find-bundle.ts'
import { findCluster, findHosts, findNamed } from '../find-object.ts'
import { launching, launchOrPreview, type LaunchOptions } from '../launching.ts'
import { defineBuilder } from '../plugin-builder.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'
import { readVaultOptions, takingVaultPasswords, type VaultOptions } from '../vault-options.ts'

interface InCluster {
  cluster: string
}

interface PlatformOptions extends InCluster {
  release?: string
  os?: PlatformOs
  master?: string | false
  folder?: string
}

type RunOptions = InCluster & LaunchOptions & VaultOptions & { stage?: PluginStage }

async function list(terminal: Terminal, { cluster }: InCluster): Promise<void> {
  const { plugins } = await terminal.call('plugins.list', { clusterId: (await findCluster(terminal.call, cluster)).id })
  const note = ({ obstacles: [first], description }: PluginSummary): string => first?.message ?? description
  terminal.print({ plugins }, () =>
    table(
      plugins,
      {
        plugin: (row) => row.name,
        version: (row) => row.version,
        enabled: (row) => (row.enabled ? 'yes' : 'no'),
        note,
      },
      'No plugin is loaded. Load one with: windlass bundle load PATH',
    ),
  )
}

async function enable(terminal: Terminal, wanted: string, { cluster }: InCluster): Promise<void> {
  const { id: clusterId } = await findCluster(terminal.call, cluster)
  const { id: bundleId, name, version } = await findBundle(terminal.call, wanted)
  terminal.print(await terminal.call('plugins.enable', { clusterId, bundleId }), `Enabled ${name} ${version}.`)
}

async function disable(terminal: Terminal, wanted: string, { cluster }: InCluster): Promise<void> {
  const { id: clusterId } = await findCluster(terminal.call, cluster)
  const enabled = (await terminal.call('plugins.list', { clusterId })).plugins.filter((plugin) => plugin.enabled)
  const { bundleId } = findNamed(enabled, ({ name }) => name, wanted, 'enabled plugin')
  terminal.print(await terminal.call('plugins.disable', { clusterId, bundleId }), `Disabled ${wanted}.`)
}

async function platform(terminal: Terminal, { cluster, release, os, master, folder }: PlatformOptions): Promise<void> {
  const { call } = terminal
  const { id: clusterId } = await findCluster(call, cluster)
  const masterHostId = master
    ? (await findHosts(call, [master], clusterId))[0]?.id
    : master === false
      ? null
      : undefined
  const changes = { version: release, os, masterHostId, folder }
  const now = Object.values(changes).some((change) => change !== undefined)
    ? await call('plugins.setPlatform', { clusterId, changes })
    : (await call('plugins.list', { clusterId })).platform
  const named = (await call('hosts.list', { clusterId })).find(({ id }) => id === now.masterHostId)?.name ?? '(none)'
  terminal.print(now, `release: ${now.version}\nos: ${now.os}\nmaster: ${named}\nfolder: ${now.folder}`)
}

async function run(terminal: Terminal, options: RunOptions): Promise<void> {
  const { id: clusterId } = await findCluster(terminal.call, options.cluster)
  const vaultPasswords = await readVaultOptions(options)
  await launchOrPreview(terminal, { kind: 'plugins', clusterId, stage: options.stage, vaultPasswords }, options)
}

export function define(plugin: Command): void {
  plugin.description('create, check and build Fuel plugins, and run them on a cluster')
  defineBuilder(plugin)
  const verb = (name: string, description: string): Command =>
    plugin.command(name).description(description).requiredOption('-c, --cluster <name>', 'the cluster')

  verb('list', 'list the loaded plugins, and which are enabled').action(perform(list))
  verb('enable', 'enable a plugin').argument('<plugin>', 'its name, NAME@VERSION or id').action(perform(enable))
  verb('disable', 'disable a plugin, keeping its settings').argument('<plugin>', 'its name').action(perform(disable))
  verb('platform', 'show or change what the cluster tells its plugins')
    .option('--release <version>', 'the platform version, such as 9.0')
    .addOption(new Option('--os <name>', 'which release of each plugin is delivered').choices(platformOs.options))
    .option('--master <host>', 'the host that plays the role master')
    .option('--no-master', 'let no host play it')
    .option('--folder <path>', "where hosts keep astute.yaml and fuel/; {host} stands for the host's name")
    .action(perform(platform))
  launching(takingVaultPasswords(verb('run', 'run the tasks of the enabled plugins, and follow them')))
    .addOption(new Option('--stage <stage>', 'only this stage').choices(pluginStage.options))
    .action(perform(run))
}
