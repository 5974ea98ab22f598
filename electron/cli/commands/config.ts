import type { Command } from 'commander'
import type { ConfigAddress } from '../../../shared/contract/config.ts'
import { flatten, storedFields, valueOf } from '../../../shared/form-fields.ts'
import { isEmpty, placeholderIn, type Parameter } from '../../../shared/parameters.ts'
import { Refusal } from '../../../shared/problem.ts'
import { entriesOf, isMapping, keyText, toAnsibleJson, type Value } from '../../../shared/value.ts'
import { findTarget, namingObject, type GroupNames } from '../find-object.ts'
import { readChanges, takingValues, type Assignment, type ValueOptions } from '../form-changes.ts'
import { wholeNumber } from '../options.ts'
import { printRevisions, printSaved } from '../revisions.ts'
import { perform, type Terminal } from '../terminal.ts'

type SaveOptions = GroupNames & { message?: string }

function shown(subject: Value | undefined, parameter?: Parameter): string {
  if (subject === undefined) return '(absent)'
  if (placeholderIn(subject)) return '(secret)'
  if (parameter?.type !== 'secretmap' || !isMapping(subject)) return toAnsibleJson(subject)
  return `(secrets: ${entriesOf(subject)
    .map(([key]) => keyText(key))
    .join(', ')})`
}

async function locate({ call }: Terminal, names: GroupNames & { plugin?: string }): Promise<ConfigAddress> {
  return { ...(await findTarget(call, names, 'config_host_group')), plugin: names.plugin }
}

async function show(terminal: Terminal, names: GroupNames): Promise<void> {
  const address = await locate(terminal, names)
  const { parameters, values, revision, overrides } = await terminal.call('config.get', address)
  const flat = flatten(parameters, values)
  const own = new Set(overrides?.own)
  const lines = storedFields(parameters, flat).map((field) => {
    const { path, parameter } = field
    const subject = valueOf(field, flat)
    const notes = [
      parameter.required && isEmpty(parameter, subject) && 'required',
      parameter.frozen && 'read-only',
      own.has(path) && "the group's own",
    ]
    return [`${path} = ${shown(subject, parameter)}`, notes.filter(Boolean).join(', ')].filter(Boolean).join('  # ')
  })
  terminal.print({ revision, ...values, own: overrides?.own }, lines.join('\n') || 'It has no configuration.')
}

async function set(terminal: Terminal, assignments: Assignment[], options: SaveOptions & ValueOptions): Promise<void> {
  const address = await locate(terminal, options)
  const { parameters } = await terminal.call('config.get', address)
  const changes = await readChanges(parameters, assignments, options)
  if (changes.length === 0) throw new Refusal('invalid', 'Name a value to change, as PATH=VALUE.')
  printSaved(terminal, await terminal.call('config.set', { ...address, changes, message: options.message }))
}

async function follow(terminal: Terminal, paths: string[], { message, ...names }: SaveOptions): Promise<void> {
  const { objectId, groupId } = await locate(terminal, names)
  if (groupId === undefined) throw new Refusal('invalid', 'Name a config host group with --group.')
  printSaved(terminal, await terminal.call('config.follow', { objectId, groupId, paths, message }))
}

async function history(terminal: Terminal, names: GroupNames): Promise<void> {
  const revisions = await terminal.call('config.history', await locate(terminal, names))
  printRevisions(terminal, revisions, 'It has no configuration.')
}

async function diff(terminal: Terminal, from: number, given: number | undefined, names: GroupNames): Promise<void> {
  const address = await locate(terminal, names)
  const to = given ?? (await terminal.call('config.get', address)).revision
  const differences = await terminal.call('config.diff', { ...address, from, to })
  const lines = differences.map(({ path, before, after }) => `${path}: ${shown(before)} -> ${shown(after)}`)
  terminal.print({ from, to, differences }, lines.join('\n') || `Revisions ${from} and ${to} hold the same values.`)
}

async function restore(terminal: Terminal, revision: number, { message, ...names }: SaveOptions): Promise<void> {
  const address = await locate(terminal, names)
  printSaved(terminal, await terminal.call('config.restore', { ...address, revision, message }))
}

export function define(command: Command): void {
  command.description("show, change, compare and restore an object's configuration")
  const verb = (name: string, description: string): Command =>
    namingObject(command.command(name).description(description))
      .option('-g, --group <name>', 'one of its config host groups')
      .option('--plugin <name>', "the settings of one of the cluster's Fuel plugins")
  const messageOption = ['-m, --message <text>', 'why, for the history'] as const

  verb('show', 'print the current values, with secrets masked').action(perform(show))
  takingValues(verb('set', 'change some values and save a revision'))
    .option(...messageOption)
    .action(perform(set))
  verb('follow', "drop a group's overrides, so that they follow its owner again")
    .argument('<paths...>', 'parameters, or groups of them')
    .option(...messageOption)
    .action(perform(follow))
  verb('history', 'list the revisions').action(perform(history))
  verb('diff', 'print the values that differ between two revisions')
    .argument('<from>', 'a revision', wholeNumber)
    .argument('[to]', 'another; the current one by default', wholeNumber)
    .action(perform(diff))
  verb('restore', "save an earlier revision's values as a new revision")
    .argument('<revision>', 'its number in the history', wholeNumber)
    .option(...messageOption)
    .action(perform(restore))
}
