import type { Command } from 'commander'
import { flatten, storedFields, valueOf } from '../../../shared/form-fields.ts'
import { isEmpty, placeholderIn, type Parameter } from '../../../shared/parameters.ts'
import { Refusal } from '../../../shared/problem.ts'
import { entriesOf, isMapping, keyText, toAnsibleJson, type Value } from '../../../shared/value.ts'
import { findObjectId, namingObject, type ObjectNames } from '../find-object.ts'
import { readChanges, takingValues, type Assignment, type ValueOptions } from '../form-changes.ts'
import { wholeNumber } from '../options.ts'
import { printRevisions, printSaved } from '../revisions.ts'
import { perform, type Terminal } from '../terminal.ts'

type SaveOptions = ObjectNames & { message?: string }

function shown(subject: Value | undefined, parameter?: Parameter): string {
  if (subject === undefined) return '(absent)'
  if (placeholderIn(subject)) return '(secret)'
  if (parameter?.type !== 'secretmap' || !isMapping(subject)) return toAnsibleJson(subject)
  return `(secrets: ${entriesOf(subject)
    .map(([key]) => keyText(key))
    .join(', ')})`
}

async function show(terminal: Terminal, names: ObjectNames): Promise<void> {
  const objectId = await findObjectId(terminal.call, names)
  const { parameters, values, revision } = await terminal.call('config.get', { objectId })
  const flat = flatten(parameters, values)
  const lines = storedFields(parameters, flat).map((field) => {
    const { path, parameter } = field
    const subject = valueOf(field, flat)
    const notes = [parameter.required && isEmpty(parameter, subject) && 'required', parameter.frozen && 'read-only']
    return [`${path} = ${shown(subject, parameter)}`, notes.filter(Boolean).join(', ')].filter(Boolean).join('  # ')
  })
  terminal.print({ revision, ...values }, lines.join('\n') || 'It has no configuration.')
}

async function set(terminal: Terminal, assignments: Assignment[], options: SaveOptions & ValueOptions): Promise<void> {
  const objectId = await findObjectId(terminal.call, options)
  const { parameters } = await terminal.call('config.get', { objectId })
  const changes = await readChanges(parameters, assignments, options)
  if (changes.length === 0) throw new Refusal('invalid', 'Name a value to change, as PATH=VALUE.')
  printSaved(terminal, await terminal.call('config.set', { objectId, changes, message: options.message }))
}

async function history(terminal: Terminal, names: ObjectNames): Promise<void> {
  const revisions = await terminal.call('config.history', { objectId: await findObjectId(terminal.call, names) })
  printRevisions(terminal, revisions, 'It has no configuration.')
}

async function diff(terminal: Terminal, from: number, given: number | undefined, names: ObjectNames): Promise<void> {
  const objectId = await findObjectId(terminal.call, names)
  const to = given ?? (await terminal.call('config.get', { objectId })).revision
  const differences = await terminal.call('config.diff', { objectId, from, to })
  const lines = differences.map(({ path, before, after }) => `${path}: ${shown(before)} -> ${shown(after)}`)
  terminal.print({ from, to, differences }, lines.join('\n') || `Revisions ${from} and ${to} hold the same values.`)
}

async function restore(terminal: Terminal, revision: number, { message, ...names }: SaveOptions): Promise<void> {
  const objectId = await findObjectId(terminal.call, names)
  printSaved(terminal, await terminal.call('config.restore', { objectId, revision, message }))
}

export function define(command: Command): void {
  command.description("show, change, compare and restore an object's configuration")
  const verb = (name: string, description: string): Command =>
    namingObject(command.command(name).description(description))
  const messageOption = ['-m, --message <text>', 'why, for the history'] as const

  verb('show', 'print the current values, with secrets masked').action(perform(show))
  takingValues(verb('set', 'change some values and save a revision'))
    .option(...messageOption)
    .action(perform(set))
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
