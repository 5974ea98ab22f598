import type { Command } from 'commander'
import { resolve } from 'node:path'
import type { DefaultsUpdate, FileChange } from '../../../shared/contract/tdp-variables.ts'
import { describeProblem, messageOf, Refusal } from '../../../shared/problem.ts'
import { counted, listed } from '../../../shared/words.ts'
import { readYamlText } from '../../formats/yaml/read.ts'
import { fileOf } from '../../topology/tdp-variables/values.ts'
import { findCluster } from '../find-object.ts'
import { collect, wholeNumber } from '../options.ts'
import { printRevisions, printSaved } from '../revisions.ts'
import { perform, type Terminal } from '../terminal.ts'
import { table } from '../text.ts'

interface Options {
  cluster: string
  message?: string
  preview?: boolean
  reveal?: boolean
  revision?: number
  takeNewer?: string[]
}

const clusterIdOf = async ({ call }: Terminal, { cluster }: Options): Promise<number> =>
  (await findCluster(call, cluster)).id

/** `hdfs_namenode` is short for `hdfs/hdfs_namenode.yml`. */
async function addressOf(
  terminal: Terminal,
  name: string,
  options: Options,
): Promise<{ clusterId: number; file: string }> {
  const file = name.includes('/') ? name : fileOf(name.replace(/\.yml$/, ''))
  return { clusterId: await clusterIdOf(terminal, options), file }
}

function describeChanges(changes: FileChange[]): string {
  const columns = { file: ({ file }: FileChange) => file, change: ({ change }: FileChange) => change }
  return table(changes, { ...columns, keys: ({ keys }) => listed(keys, 4) || '(no value differs)' }, 'No file changes.')
}

function describeUpdate({ changes, conflicts }: DefaultsUpdate): string {
  const lines = conflicts.map(
    ({ id, yours, newer }) => `conflict: ${id}\n  yours: ${yours ?? '(absent)'}\n  newer: ${newer ?? '(absent)'}`,
  )
  return [describeChanges(changes), ...lines].join('\n')
}

async function list(terminal: Terminal, options: Options): Promise<void> {
  const listing = await terminal.call('variables.list', { clusterId: await clusterIdOf(terminal, options) })
  const present = listing.files.filter(({ removed }) => !removed)
  terminal.print(
    listing,
    table(present, { file: ({ file }) => file, revision: ({ revision }) => revision }, 'No files.'),
  )
  if (listing.hasNewerDefaults) terminal.note('The collections have newer defaults. See "vars update --preview".')
}

async function show(terminal: Terminal, name: string, options: Options): Promise<void> {
  const address = { ...(await addressOf(terminal, name, options)), revision: options.revision }
  const shown = await terminal.call(options.reveal ? 'variables.reveal' : 'variables.get', address)
  if (shown.text === null) throw new Refusal('not-found', `There is no file ${address.file}.`)
  terminal.print(shown, shown.text.replace(/\n$/, ''))
}

function readSource(path: string): string {
  try {
    return readYamlText(path, path)
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal('invalid', `${path} cannot be read: ${messageOf(error)}.`)
  }
}

async function save(terminal: Terminal, name: string, source: string | null, options: Options): Promise<void> {
  const address = await addressOf(terminal, name, options)
  const text = source === null ? null : readSource(source)
  printSaved(terminal, await terminal.call('variables.save', { ...address, text, message: options.message }))
  const { unreached } = await terminal.call('status.get', { clusterId: address.clusterId })
  const keys = unreached.find(({ file }) => file === address.file)?.keys
  if (keys) terminal.note(`warning: The change to ${listed(keys)} reaches no deployed service or component.`)
}

async function effective(terminal: Terminal, name: string, options: Options): Promise<void> {
  const values = await terminal.call('variables.effective', await addressOf(terminal, name, options))
  terminal.print({ values }, values.map(({ key, value, file }) => `${key} = ${value}  # ${file}`).join('\n'))
}

async function history(terminal: Terminal, name: string, options: Options): Promise<void> {
  const revisions = await terminal.call('variables.history', await addressOf(terminal, name, options))
  printRevisions(terminal, revisions, 'There is no such file.')
}

async function diff(
  terminal: Terminal,
  name: string,
  from: number,
  given: number | undefined,
  options: Options,
): Promise<void> {
  const address = await addressOf(terminal, name, options)
  const to = given ?? Math.max(from, (await terminal.call('variables.get', address)).revision)
  const difference = await terminal.call('variables.diff', { ...address, from, to })
  const same = `Revisions ${from} and ${to} hold the same values.`
  terminal.print({ from, to, ...difference }, difference.keys.join('\n') || same)
}

async function restore(terminal: Terminal, name: string, revision: number, options: Options): Promise<void> {
  const address = await addressOf(terminal, name, options)
  printSaved(terminal, await terminal.call('variables.restore', { ...address, revision, message: options.message }))
}

async function check(terminal: Terminal, options: Options): Promise<void> {
  const found = await terminal.call('variables.check', { clusterId: await clusterIdOf(terminal, options) })
  const lines = [
    ...found.problems.map(describeProblem),
    ...found.warnings.map((one) => `warning: ${describeProblem(one)}`),
  ]
  terminal.print(found, lines.join('\n') || 'Nothing is wrong.')
  if (found.problems.length > 0) terminal.fail()
}

async function update(terminal: Terminal, options: Options): Promise<void> {
  const { preview, takeNewer, message } = options
  const clusterId = await clusterIdOf(terminal, options)
  const report = preview
    ? await terminal.call('variables.previewUpdate', { clusterId })
    : await terminal.call('variables.update', { clusterId, takeNewer, message })
  terminal.print(report, describeUpdate(report))
}

async function importFolder(terminal: Terminal, folder: string, options: Options): Promise<void> {
  const request = { clusterId: await clusterIdOf(terminal, options), path: resolve(folder) }
  const changes = options.preview
    ? await terminal.call('variables.previewImport', request)
    : await terminal.call('variables.import', { ...request, message: options.message })
  terminal.print({ changes }, describeChanges(changes))
}

async function exportFolder(terminal: Terminal, folder: string, options: Options): Promise<void> {
  const path = resolve(folder)
  const written = await terminal.call('variables.export', { clusterId: await clusterIdOf(terminal, options), path })
  terminal.print(written, `Wrote ${counted(written.files.length, 'file')} to ${path}.`)
}

export function define(command: Command): void {
  command.description("show, change, compare, import and export a TDP cluster's variables")
  const verb = (name: string, description: string): Command =>
    command.command(name).description(description).requiredOption('-c, --cluster <name>', 'the cluster')
  const fileVerb = (name: string, description: string): Command =>
    verb(name, description).argument('<file>', 'SERVICE, SERVICE_COMPONENT or SERVICE/NAME.yml')
  const message = ['-m, --message <text>', 'why, for the history'] as const
  const preview = ['--preview', 'print what would change, and change nothing'] as const

  verb('list', 'list the files').action(perform(list))
  fileVerb('show', 'print a file, with passwords hidden')
    .option('--revision <number>', 'an earlier revision', wholeNumber)
    .option('--reveal', 'show the passwords')
    .action(perform(show))
  fileVerb('save', 'save a text as a new revision')
    .argument('<path>', 'the YAML to save, such as the edited output of "show"')
    .option(...message)
    .action(perform(save))
  fileVerb('remove', 'remove a file; its history stays')
    .option(...message)
    .action(perform((terminal, name: string, options: Options) => save(terminal, name, null, options)))
  fileVerb('effective', 'print every value that it gets, and from which file').action(perform(effective))
  fileVerb('history', 'list the revisions').action(perform(history))
  fileVerb('diff', 'name the keys that differ between two revisions')
    .argument('<from>', 'a revision', wholeNumber)
    .argument('[to]', 'another; the current one by default', wholeNumber)
    .action(perform(diff))
  fileVerb('restore', 'save an earlier revision as a new one')
    .argument('<revision>', 'its number in the history', wholeNumber)
    .option(...message)
    .action(perform(restore))
  verb('check', 'check the schemas, and name variables that shadow the inventory').action(perform(check))
  verb('update', "merge in the collections' newer defaults, keeping your edits")
    .option('--take-newer <conflict>', 'take the default in this conflict (repeatable)', collect)
    .option(...preview)
    .option(...message)
    .action(perform(update))
  verb('import', 'replace the variables of the services that a tdp_vars folder holds')
    .argument('<folder>')
    .option(...preview)
    .option(...message)
    .action(perform(importFolder))
  verb('export', 'write a new tdp_vars folder, with passwords').argument('<folder>').action(perform(exportFolder))
}
