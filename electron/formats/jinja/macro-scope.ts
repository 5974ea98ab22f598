import { evaluate } from './evaluate.ts'
import { fail } from './fault.ts'
import { entriesFrom } from './python/collection-methods.ts'
import { type Call, Dict, type PyValue, Sequence, Undefined } from './python/values.ts'
import { Scope } from './scope.ts'
import type { MacroDefinition, Name } from './syntax/tree.ts'

/** The variables with which the body of a macro starts. */
export function macroScope({ name, args, reads }: MacroDefinition, call: Call, outer: Scope): Scope {
  const scope = new Scope(outer)
  const parameters = [...args.positional.map((node) => (node as Name).value), ...args.named.map(([key]) => key)]
  const named = new Map(call.named)
  const absent = new Set<string>()
  const takeNamed = (parameter: string): PyValue => {
    const value = named.get(parameter)
    if (!named.delete(parameter)) absent.add(parameter)
    return value === undefined ? new Undefined(`The macro ${name.value} was called without "${parameter}".`) : value
  }
  parameters.forEach((parameter, index) => {
    scope.variables.set(parameter, index < call.positional.length ? call.positional[index]! : takeNamed(parameter))
  })

  const isImplicit = (special: string): boolean => reads.has(special) && !parameters.includes(special)
  const surplus = call.positional.slice(parameters.length)
  if (isImplicit('caller')) scope.variables.set('caller', takeNamed('caller'))
  if (isImplicit('varargs')) scope.variables.set('varargs', new Sequence('tuple', surplus))
  else if (surplus.length > 0) fail(`The macro ${name.value} takes at most ${parameters.length} arguments.`)
  if (isImplicit('kwargs')) scope.variables.set('kwargs', new Dict(entriesFrom({ positional: [], named })))
  else if (named.size > 0) fail(`The macro ${name.value} does not take "${[...named.keys()].join('", "')}" here.`)

  for (const [parameter, fallback] of args.named) {
    if (absent.has(parameter)) scope.variables.set(parameter, evaluate(fallback, scope))
  }
  return scope
}
