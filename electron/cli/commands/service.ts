import type { Command } from 'commander'
import { describeCounts } from '../../../shared/concerns.ts'
import { listed } from '../../../shared/words.ts'
import { findCluster, findObjectId } from '../find-object.ts'
import { acceptingLicences, settleLicences, type LicenceOptions } from '../licences.ts'
import { runReserved } from '../reserved-action.ts'
import { showObject } from '../show-object.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

async function list(terminal: Terminal, cluster: string): Promise<void> {
  const services = await terminal.call('services.list', { clusterId: (await findCluster(terminal.call, cluster)).id })
  terminal.print({ services }, () =>
    table(
      services.flatMap((service) => [service, ...service.components]),
      {
        name: ({ key }) => key,
        version: ({ version }) => version,
        state: ({ state, maintenance }) => (maintenance === 'off' ? state : `${state} (maintenance ${maintenance})`),
        hosts: ({ hostCount }) => hostCount,
        concerns: ({ concerns }) => describeCounts(concerns),
      },
      'No services yet. "windlass service offered" names those that can be added.',
    ),
  )
}

async function offered(terminal: Terminal, cluster: string): Promise<void> {
  const services = await terminal.call('services.offered', {
    clusterId: (await findCluster(terminal.call, cluster)).id,
  })
  terminal.print({ services }, () =>
    table(
      services,
      {
        name: ({ name }) => name,
        version: ({ version }) => version,
        status: ({ added, required }) => (added ? 'added' : required ? 'required' : 'optional'),
        requires: ({ requires }) => requires.join(', '),
      },
      `${cluster} has no bundle that defines services.`,
    ),
  )
}

async function show(terminal: Terminal, cluster: string, service: string): Promise<void> {
  await showObject(terminal, await findObjectId(terminal.call, { cluster, service }))
}

async function add(terminal: Terminal, cluster: string, names: string[], options: LicenceOptions): Promise<void> {
  const { id: clusterId, bundle } = await findCluster(terminal.call, cluster)
  if (bundle) await settleLicences(terminal, bundle.id, { services: names }, options)
  terminal.print(await terminal.call('services.add', { clusterId, names }), `Added ${listed(names)} to ${cluster}.`)
}

async function remove(terminal: Terminal, cluster: string, names: string[]): Promise<void> {
  const { id: clusterId } = await findCluster(terminal.call, cluster)
  const [service, another] = names
  if (!another && (await runReserved(terminal, await findObjectId(terminal.call, { cluster, service }), 'delete')))
    return
  terminal.print(
    await terminal.call('services.remove', { clusterId, names }),
    `Removed ${listed(names)} from ${cluster}.`,
  )
}

export function define(command: Command): void {
  command.description("add, list and remove a cluster's services")
  command.command('list <cluster>').description('list the added services and their components').action(perform(list))
  command.command('offered <cluster>').description('list the services that the bundle defines').action(perform(offered))
  command
    .command('show <cluster> <name>')
    .description('show the state and concerns of a SERVICE or SERVICE.COMPONENT')
    .action(perform(show))
  acceptingLicences(command.command('add <cluster> <services...>'))
    .description('add services with their components')
    .action(perform(add))
  command
    .command('remove <cluster> <services...>')
    .description("remove services with their configuration; one that is installed, by the bundle's adcm_delete_service")
    .action(perform(remove))
}
