import type { Command } from 'commander'
import { resolve } from 'node:path'
import { describeProblem, toResult } from '../../../shared/problem.ts'
import { findBundle } from '../find-bundle.ts'
import { perform, type Terminal } from '../terminal.ts'
import { describeFailure, table } from '../text.ts'

async function validate(terminal: Terminal, path: string): Promise<void> {
  const { readBundle } = await import('../../bundles/read.ts')
  const result = await toResult(() => readBundle(resolve(path)))
  if (result.ok) {
    const { kind, name, version, warnings } = result.value
    const lines = [
      `${name} ${version}`.trim() + ` is a valid ${kind} bundle.`,
      ...warnings.map((warning) => `  warning: ${describeProblem(warning)}`),
    ]
    return terminal.print({ valid: true, kind, name, version, errors: [], warnings }, lines.join('\n'))
  }
  const { message, problems } = result.error
  terminal.print(
    { valid: false, errors: problems.length > 0 ? problems : [{ message }], warnings: [] },
    describeFailure(result.error),
  )
  terminal.fail()
}

async function load(terminal: Terminal, path: string): Promise<void> {
  const bundle = await terminal.call('bundles.load', { path: resolve(path) })
  for (const warning of bundle.warnings) terminal.note(`warning: ${describeProblem(warning)}`)
  terminal.print(bundle, `Loaded ${bundle.name} ${bundle.version} as bundle ${bundle.id}.`)
}

async function list(terminal: Terminal): Promise<void> {
  const bundles = await terminal.call('bundles.list', {})
  terminal.print({ bundles }, () =>
    table(
      bundles,
      {
        id: (row) => row.id,
        name: (row) => row.name,
        version: (row) => row.version,
        kind: (row) => row.kind,
        source: (row) => row.source,
      },
      'No bundle is loaded. Load one with: windlass bundle load PATH',
    ),
  )
}

async function reload(terminal: Terminal, name: string, path: string | undefined): Promise<void> {
  const { id } = await findBundle(terminal.call, name)
  const bundle = await terminal.call('bundles.reload', { bundleId: id, path: path && resolve(path) })
  const outcome = bundle.changed
    ? `Reloaded ${bundle.name} from ${bundle.source}.`
    : `${bundle.source} has not changed.`
  terminal.print(bundle, [outcome, ...bundle.notes].join('\n'))
}

async function remove(terminal: Terminal, name: string): Promise<void> {
  const bundle = await findBundle(terminal.call, name)
  terminal.print(
    await terminal.call('bundles.delete', { bundleId: bundle.id }),
    `Deleted ${bundle.name} ${bundle.version}.`,
  )
}

export function define(bundle: Command): void {
  const named = 'its name, NAME@VERSION or id'
  bundle.description('check, load and manage bundles')
  bundle
    .command('validate')
    .description('check a folder or archive, and store nothing')
    .argument('<path>')
    .action(perform(validate))
  bundle.command('load').description('load a folder or archive').argument('<path>').action(perform(load))
  bundle.command('list').description('list the loaded bundles').action(perform(list))
  bundle
    .command('reload')
    .description('read a bundle again, keeping its clusters and their configuration')
    .argument('<bundle>', named)
    .argument('[path]', 'where it is now, if it has moved')
    .action(perform(reload))
  bundle
    .command('delete')
    .description('delete a bundle that nothing uses')
    .argument('<bundle>', named)
    .action(perform(remove))
}
