import { fail } from '../fault.ts'
import type { Call, PyValue } from './values.ts'

/** A method, filter or test. */
export type Builtin<Self = PyValue> = (self: Self, call: Call) => PyValue
export type Builtins<Self = PyValue> = Record<string, Builtin<Self>>

export function builtinNamed<Self>(table: Builtins<Self>, name: string): Builtin<Self> | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined
}

export function callWith(...positional: PyValue[]): Call {
  return { positional, named: new Map() }
}

/** Binds a call to parameters written as `'old new count?'`. One that is optional and absent arrives undefined. */
export function takes<Self = PyValue>(
  parameters: string,
  run: (self: Self, ...values: PyValue[]) => PyValue,
): Builtin<Self> {
  const declared = parameters.split(' ').filter(Boolean)
  const names = declared.map((parameter) => parameter.replace('?', ''))
  return (self, { positional, named }) => {
    if (positional.length > names.length) fail(`The call has more than ${names.length} arguments.`)
    const values = [...positional]
    for (const [name, value] of named) {
      const index = names.indexOf(name)
      if (index < positional.length) fail(`The argument "${name}" is unknown or given twice.`)
      values[index] = value
    }
    const missing = declared.find((parameter, index) => values[index] === undefined && !parameter.endsWith('?'))
    return missing ? fail(`The argument "${missing}" is missing.`) : run(self, ...values)
  }
}
