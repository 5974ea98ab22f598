import type { Command } from 'commander'
import { dutyText, isStale, stateText } from '../../../shared/tdp-status.ts'
import { counted, listed } from '../../../shared/words.ts'
import { findCluster } from '../find-object.ts'
import { deploying, launchOrPreview, type LaunchOptions } from '../launching.ts'
import { wholeNumber } from '../options.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'
import { readVaultOptions, takingVaultPasswords, type VaultOptions } from '../vault-options.ts'

interface ApplyOptions extends LaunchOptions, VaultOptions {
  cluster: string
  serial?: boolean
  rollingInterval?: number
}

async function show(terminal: Terminal, { cluster, stale }: { cluster: string; stale?: boolean }): Promise<void> {
  const status = await terminal.call('status.get', { clusterId: (await findCluster(terminal.call, cluster)).id })
  const rows = stale ? status.rows.filter(isStale) : status.rows
  const text = table(
    rows,
    {
      service: ({ service }) => service,
      component: ({ component }) => component,
      host: ({ host }) => host,
      state: stateText,
      due: dutyText,
      because: ({ reasons }) => reasons.join('; '),
    },
    stale ? 'Nothing is stale.' : 'Nothing has been deployed or adopted.',
  )
  const warnings = status.unreached.map(
    ({ file, keys }) => `warning: The change to ${listed(keys)} in ${file} reaches no deployed service or component.`,
  )
  terminal.print({ ...status, rows }, [text, ...warnings].join('\n'))
}

async function apply(terminal: Terminal, options: ApplyOptions): Promise<void> {
  const { cluster, serial, rollingInterval } = options
  const { id: clusterId } = await findCluster(terminal.call, cluster)
  const vaultPasswords = await readVaultOptions(options)
  const selection = { type: 'reconfigure', rollingInterval } as const
  await launchOrPreview(terminal, { kind: 'operations', clusterId, selection, serial, vaultPasswords }, options)
}

async function adopt(terminal: Terminal, { cluster }: { cluster: string }): Promise<void> {
  const adopted = await terminal.call('status.adopt', { clusterId: (await findCluster(terminal.call, cluster)).id })
  terminal.print(adopted, `${cluster} counts as deployed with its present variables: ${counted(adopted.rows, 'row')}.`)
}

export function define(command: Command): void {
  command.description('show what is stale in a TDP cluster, and apply the changes')
  const verb = (name: string, description: string): Command =>
    command.command(name).description(description).requiredOption('-c, --cluster <name>', 'the cluster')

  verb('show', 'list each component on each host').option('--stale', 'only what is stale').action(perform(show))
  takingVaultPasswords(deploying(verb('apply', 'reconfigure and restart what is stale')))
    .option('--rolling-interval <seconds>', 'wait after each restart', wholeNumber)
    .option('--serial', 'run one operation at a time')
    .action(perform(apply))
  verb('adopt', 'record the cluster as deployed with its present variables, running nothing').action(perform(adopt))
}
