import type { Command } from 'commander'
import type { ImportSummary } from '../../../shared/contract/imports.ts'
import { listed } from '../../../shared/words.ts'
import { findNamed, findObjectId, type ObjectNames } from '../find-object.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

function namesOf(exporters: ImportSummary['exporters']): string {
  return listed(exporters.map(({ name }) => name))
}

async function list(terminal: Terminal, names: ObjectNames): Promise<void> {
  const imports = await terminal.call('imports.list', { objectId: await findObjectId(terminal.call, names) })
  terminal.print({ imports }, () =>
    table(
      imports,
      {
        importer: ({ importer }) => importer.name,
        import: ({ name }) => name,
        terms: ({ versions, required, multibind }) =>
          [versions, required && 'required', multibind && 'multibind'].filter(Boolean).join(', '),
        bound: ({ exporters }) => namesOf(exporters.filter(({ bound }) => bound)),
        available: ({ exporters }) => namesOf(exporters.filter(({ bound, fits }) => fits && !bound)),
      },
      'Nothing is imported here.',
    ),
  )
}

async function bind(terminal: Terminal, name: string, labels: string[], names: ObjectNames): Promise<void> {
  const importerId = await findObjectId(terminal.call, names)
  const imports = await terminal.call('imports.list', { objectId: importerId })
  const own = imports.filter(({ importer }) => importer.id === importerId)
  const { exporters } = findNamed(own, (wanted) => wanted.name, name, 'import')
  const exporterIds = labels.map((label) => findNamed(exporters, (each) => each.name, label, 'exporter').id)
  await terminal.call('imports.bind', { importerId, name, exporterIds })
  terminal.print({ exporterIds }, `${name} is bound to ${listed(labels) || 'nothing'}.`)
}

export function define(command: Command): void {
  command.description('bind what a cluster or service imports to the exports of others')
  const verb = (usage: string): Command =>
    command
      .command(usage)
      .requiredOption('-c, --cluster <name>', 'the importing cluster')
      .option('-s, --service <name>', 'its importing service')
  verb('list').description('list the imports and their exporters').action(perform(list))
  verb('bind <import> <exporters...>')
    .description('bind an import to exactly these, each given as CLUSTER or CLUSTER/SERVICE')
    .action(perform(bind))
  verb('unbind <import>')
    .description('take an import off all its exporters')
    .action(perform((terminal, name: string, names: ObjectNames) => bind(terminal, name, [], names)))
}
