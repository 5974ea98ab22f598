import { InvalidArgumentError, type Command } from 'commander'
import { readFile } from 'node:fs/promises'
import { buffer } from 'node:stream/consumers'
import { editedValues, fieldsOf } from '../../shared/form-fields.ts'
import type { FormDescription, FormValues, Parameter, ParameterType, ValueChange } from '../../shared/parameters.ts'
import { messageOf, Refusal } from '../../shared/problem.ts'
import { parseJson } from '../../shared/value-text.ts'
import { editsOf } from '../bundles/parameters/changes.ts'
import { findNamed } from './find-object.ts'
import { collect } from './options.ts'

export type Assignment = [path: string, text: string]

export interface ValueOptions {
  file?: Assignment[]
  unset?: string[]
}

const WRITTEN_AS_JSON = new Set(['boolean', 'group', 'list', 'map', 'secretmap', 'json', 'structure'])
const OF_MANY_LINES = new Set(['text', 'secrettext', 'file', 'secretfile'])

function assignment(argument: string, earlier: Assignment[] = []): Assignment[] {
  const at = argument.indexOf('=')
  if (at < 1) throw new InvalidArgumentError('Write it as PATH=VALUE, such as tls/port=8443.')
  return [...earlier, [argument.slice(0, at), argument.slice(at + 1)]]
}

/** Adds a last argument, which arrives as `Assignment[]`, and the `ValueOptions`. */
export function takingValues(command: Command): Command {
  return command
    .argument('[PATH=VALUE...]', 'text and numbers as they are; booleans, lists and maps as JSON', assignment, [])
    .option('--file <PATH=FILE>', 'read a value from a file, or with - from standard input (for secrets)', assignment)
    .option('--unset <PATH>', 'set a value to null', collect)
}

export async function readText(file: string): Promise<string> {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(
      await (file === '-' ? buffer(process.stdin) : readFile(file)),
    )
  } catch (error) {
    throw new Refusal('invalid', `${file} cannot be read as UTF-8 text: ${messageOf(error)}`)
  }
}

function changeOf(key: string, text: string, type: ParameterType | undefined): ValueChange {
  if (!type || !WRITTEN_AS_JSON.has(type)) return { key, value: text }
  try {
    return { key, value: parseJson(text) }
  } catch {
    throw new Refusal('invalid', `${key} takes JSON, such as true, ["a", "b"] or {"key": "value"}.`)
  }
}

/** What the command line asks of a form. Numbers and options are still text, which `editsOf` casts. */
export async function readChanges(
  parameters: readonly Parameter[],
  assignments: readonly Assignment[],
  { file = [], unset = [] }: ValueOptions,
): Promise<ValueChange[]> {
  const types = new Map(fieldsOf(parameters).map(({ path, parameter }) => [path, parameter.type]))
  const fromFiles = file.map(async ([key, name]): Promise<Assignment> => {
    const text = await readText(name)
    // A file ends with a line break, which is no part of a one-line value such as a password.
    return [key, OF_MANY_LINES.has(types.get(key) ?? '') ? text : text.replace(/\r?\n$/, '')]
  })
  return [
    ...[...assignments, ...(await Promise.all(fromFiles))].map(([key, text]) => changeOf(key, text, types.get(key))),
    ...unset.map((key) => ({ key, value: null })),
  ]
}

/** A launch form with the command line's values laid over its defaults. */
export async function fillForm(
  blank: FormDescription,
  assignments: readonly Assignment[],
  options: ValueOptions,
): Promise<FormValues> {
  const edits = editsOf(blank.parameters, await readChanges(blank.parameters, assignments, options))
  const fields = fieldsOf(blank.parameters)
  for (const key of edits.keys()) findNamed(fields, ({ path }) => path, key, 'parameter')
  return editedValues(blank, edits)
}
