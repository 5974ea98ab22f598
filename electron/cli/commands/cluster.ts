import type { Command } from 'commander'
import { describeCounts } from '../../../shared/concerns.ts'
import { Refusal } from '../../../shared/problem.ts'
import { counted } from '../../../shared/words.ts'
import { findBundle } from '../find-bundle.ts'
import { findCluster } from '../find-object.ts'
import { acceptingLicences, settleLicences, type LicenceOptions } from '../licences.ts'
import { showObject } from '../show-object.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

async function list(terminal: Terminal): Promise<void> {
  const clusters = await terminal.call('clusters.list', {})
  terminal.print({ clusters }, () =>
    table(
      clusters,
      {
        name: ({ name }) => name,
        bundle: ({ bundle, kind }) => (bundle ? `${bundle.name} ${bundle.version}` : kind),
        state: ({ state }) => state,
        services: ({ serviceCount }) => serviceCount,
        hosts: ({ hostCount }) => hostCount,
        concerns: ({ concerns }) => describeCounts(concerns),
      },
      'No clusters yet. Make one with "windlass cluster create".',
    ),
  )
}

async function show(terminal: Terminal, name: string): Promise<void> {
  await showObject(terminal, (await findCluster(terminal.call, name)).id)
}

async function create(
  terminal: Terminal,
  name: string,
  options: LicenceOptions & { bundle?: string; description?: string },
): Promise<void> {
  const bundle = options.bundle === undefined ? undefined : await findBundle(terminal.call, options.bundle)
  if (bundle) await settleLicences(terminal, bundle.id, { root: true }, options)
  const created = await terminal.call('clusters.create', {
    name,
    description: options.description,
    bundleId: bundle?.id,
  })
  terminal.print(
    created,
    `Created ${name} ${bundle ? `from ${bundle.displayName} ${bundle.version}` : 'as a plain cluster'}.`,
  )
}

async function edit(terminal: Terminal, name: string, changes: { name?: string; description?: string }): Promise<void> {
  const { id } = await findCluster(terminal.call, name)
  await terminal.call('clusters.update', { clusterId: id, ...changes })
  terminal.print({ id }, `Saved ${changes.name ?? name}.`)
}

async function remove(terminal: Terminal, name: string, { yes }: { yes?: true }): Promise<void> {
  const { id, serviceCount, hostCount } = await findCluster(terminal.call, name)
  const reach = `${name} with ${counted(serviceCount, 'service')}, its mapping and all its configuration`
  const hosts = `${counted(hostCount, 'host')} in no cluster`
  if (!yes) throw new Refusal('invalid', `This deletes ${reach}, and leaves ${hosts}. Add --yes to go ahead.`)
  terminal.print(await terminal.call('clusters.delete', { clusterId: id }), `Deleted ${reach}, which leaves ${hosts}.`)
}

export function define(command: Command): void {
  command.description('create, list and delete clusters')
  command.command('list').description('list the clusters').action(perform(list))
  command.command('show <cluster>').description("show a cluster's state and concerns").action(perform(show))
  acceptingLicences(command.command('create <name>'))
    .description('create a cluster')
    .option('--bundle <name>', 'an ADCM bundle, as NAME or NAME@VERSION; without one the cluster is plain')
    .option('--description <text>', 'a note about the cluster')
    .action(perform(create))
  command
    .command('edit <cluster>')
    .description('rename a cluster or change its description')
    .option('--name <name>', 'the new name')
    .option('--description <text>', 'the new description')
    .action(perform(edit))
  command
    .command('delete <cluster>')
    .description('delete a cluster with its services and configuration; its hosts are kept')
    .option('--yes', 'go ahead; without it, the command only says what would go')
    .action(perform(remove))
}
