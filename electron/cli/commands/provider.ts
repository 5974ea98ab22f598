import type { Command } from 'commander'
import { describeCounts } from '../../../shared/concerns.ts'
import { Refusal } from '../../../shared/problem.ts'
import { findBundle } from '../find-bundle.ts'
import { findProviderId } from '../find-object.ts'
import { acceptingLicences, settleLicences, type LicenceOptions } from '../licences.ts'
import { showObject } from '../show-object.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

async function list(terminal: Terminal): Promise<void> {
  const providers = await terminal.call('providers.list', {})
  terminal.print({ providers }, () =>
    table(
      providers,
      {
        name: ({ name }) => name,
        bundle: ({ bundle }) => `${bundle.name} ${bundle.version}`,
        state: ({ state }) => state,
        hosts: ({ hostCount }) => hostCount,
        concerns: ({ concerns }) => describeCounts(concerns),
      },
      'No providers yet. Make one with "windlass provider create".',
    ),
  )
}

async function show(terminal: Terminal, name: string): Promise<void> {
  await showObject(terminal, await findProviderId(terminal.call, name))
}

async function create(
  terminal: Terminal,
  name: string,
  options: LicenceOptions & { bundle: string; description?: string },
): Promise<void> {
  const { id: bundleId, displayName, version } = await findBundle(terminal.call, options.bundle)
  await settleLicences(terminal, bundleId, { root: true }, options)
  const created = await terminal.call('providers.create', { name, description: options.description, bundleId })
  terminal.print(created, `Created ${name} from ${displayName} ${version}.`)
}

async function edit(terminal: Terminal, name: string, changes: { name?: string; description?: string }): Promise<void> {
  const providerId = await findProviderId(terminal.call, name)
  await terminal.call('providers.update', { providerId, ...changes })
  terminal.print({ id: providerId }, `Saved ${changes.name ?? name}.`)
}

async function remove(terminal: Terminal, name: string, { yes }: { yes?: true }): Promise<void> {
  const providerId = await findProviderId(terminal.call, name)
  if (!yes) throw new Refusal('invalid', `This deletes ${name} and its configuration. Add --yes to go ahead.`)
  terminal.print(await terminal.call('providers.delete', { providerId }), `Deleted ${name}.`)
}

export function define(command: Command): void {
  command.description('create, list and delete host providers')
  command.command('list').description('list the providers').action(perform(list))
  command.command('show <provider>').description("show a provider's state and concerns").action(perform(show))
  acceptingLicences(command.command('create <name>'))
    .description('create a provider')
    .requiredOption('--bundle <name>', 'an ADCM provider bundle, as NAME or NAME@VERSION')
    .option('--description <text>', 'a note about the provider')
    .action(perform(create))
  command
    .command('edit <provider>')
    .description('rename a provider or change its description')
    .option('--name <name>', 'the new name')
    .option('--description <text>', 'the new description')
    .action(perform(edit))
  command
    .command('delete <provider>')
    .description('delete a provider that has no hosts')
    .option('--yes', 'go ahead; without it, the command only says what would go')
    .action(perform(remove))
}
