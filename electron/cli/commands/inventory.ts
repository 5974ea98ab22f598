import type { Command } from 'commander'
import { resolve } from 'node:path'
import type { EffectiveVariable, ImportPreview } from '../../../shared/contract/inventory.ts'
import { Refusal, describeProblem } from '../../../shared/problem.ts'
import { counted, listed } from '../../../shared/words.ts'
import { findCluster } from '../find-object.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'
import { readVaultOptions, takingVaultPasswords, type VaultOptions } from '../vault-options.ts'

const MOST_CHANGES_SHOWN = 200

interface ImportOptions extends VaultOptions {
  preview?: boolean
  runDynamic?: boolean
  storePasswords?: boolean
}

function describeImport({ changes, warnings }: Omit<ImportPreview, 'fingerprint'>, summary: string): string {
  const rows = table(
    changes.slice(0, MOST_CHANGES_SHOWN),
    { change: (row) => row.change, type: (row) => row.type, name: (row) => row.name, detail: (row) => row.detail },
    'Nothing differs.',
  )
  const more = changes.length - MOST_CHANGES_SHOWN
  const rest = more > 0 ? [`And ${counted(more, 'more change')}; --json lists all.`] : []
  return [rows, ...rest, ...warnings.map((warning) => `warning: ${describeProblem(warning)}`), summary].join('\n')
}

async function importSources(terminal: Terminal, name: string, paths: string[], options: ImportOptions): Promise<void> {
  const clusterId = (await terminal.call('clusters.list', {})).find((cluster) => cluster.name === name)?.id
  const earlier = clusterId && paths.length === 0 ? (await terminal.call('inventory.get', { clusterId })).sources : []
  const sources = [...earlier, ...paths.map((path) => resolve(path))]
  if (sources.length === 0) throw new Refusal('invalid', 'Name the inventory files or folders to import.')
  const request = {
    sources,
    into: clusterId ? { clusterId } : { name },
    vaultPasswords: await readVaultOptions(options),
    runDynamic: options.runDynamic,
  }
  const result = options.preview
    ? await terminal.call('inventory.previewImport', request)
    : await terminal.call('inventory.import', { ...request, storePasswords: options.storePasswords })
  const size = `${counted(result.hostCount, 'host')} and ${counted(result.groupCount, 'group')}`
  terminal.print(result, () => describeImport(result, `${name} ${options.preview ? 'would have' : 'has'} ${size}.`))
}

async function showVariables(terminal: Terminal, clusterId: number, host: string): Promise<void> {
  const variables = await terminal.call('inventory.effective', { clusterId, host })
  const origin = ({ file, owner }: EffectiveVariable): string => file ?? `${owner.type} ${owner.name}`
  const columns = {
    variable: (row: EffectiveVariable) => row.name,
    from: origin,
    value: (row: EffectiveVariable) => row.value,
  }
  terminal.print({ variables }, () => table(variables, columns, `${host} has no variables.`))
}

async function showHosts(terminal: Terminal, clusterId: number, pattern: string): Promise<void> {
  const hosts = await terminal.call('inventory.hosts', { clusterId, pattern })
  terminal.print({ hosts }, () =>
    table(
      hosts,
      { host: ({ name, enabled }) => (enabled ? name : `${name} (disabled)`), groups: ({ groups }) => listed(groups) },
      `No host matches ${pattern}.`,
    ),
  )
}

async function show(terminal: Terminal, name: string, options: { host?: string; pattern?: string }): Promise<void> {
  const { id: clusterId } = await findCluster(terminal.call, name)
  if (options.host !== undefined) return showVariables(terminal, clusterId, options.host)
  if (options.pattern !== undefined) return showHosts(terminal, clusterId, options.pattern)
  const overview = await terminal.call('inventory.get', { clusterId })
  terminal.print(overview, () =>
    table(overview.groups, {
      group: (group) => group.name,
      hosts: (group) => group.hostCount,
      variables: (group) => group.variableCount,
      children: (group) => listed(group.children),
    }),
  )
}

async function exportTo(terminal: Terminal, name: string, folder: string, options: VaultOptions): Promise<void> {
  const written = await terminal.call('inventory.export', {
    clusterId: (await findCluster(terminal.call, name)).id,
    folder: resolve(folder),
    vaultPasswords: await readVaultOptions(options),
  })
  terminal.print(written, `Wrote ${counted(written.fileCount, 'file')} to ${written.folder}.`)
}

export function define(command: Command): void {
  command.description('import, show and export Ansible inventories')
  takingVaultPasswords(command.command('import'))
    .description('fill a cluster from inventory sources, creating a plain one if there is none of that name')
    .argument('<cluster>')
    .argument('[sources...]', 'files and folders, in order; by default those of the last import')
    .option('--preview', 'print the difference and change nothing')
    .option('--run-dynamic', 'let ansible-inventory run the scripts and plugins among the sources')
    .option('--store-passwords', 'keep the vault passwords, so that launches do not ask for them')
    .action(perform(importSources))
  command
    .command('show')
    .description("list a cluster's groups")
    .argument('<cluster>')
    .option('--host <name>', "list that host's variables and where each comes from")
    .option('--pattern <pattern>', 'list the hosts that an Ansible pattern selects')
    .action(perform(show))
  takingVaultPasswords(command.command('export'))
    .description('write the inventory to a new or empty folder')
    .argument('<cluster>')
    .argument('<folder>')
    .action(perform(exportTo))
}
