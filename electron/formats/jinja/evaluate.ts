import { fail } from './fault.ts'
import { filterNamed } from './library/filters.ts'
import { testNamed } from './library/tests.ts'
import { asNumber, operate } from './python/arithmetic.ts'
import { COMPARISONS } from './python/comparison.ts'
import { attribute, item, slice } from './python/lookup.ts'
import { Text } from './python/text.ts'
import {
  asDict,
  asText,
  type Call,
  Dict,
  Instance,
  isTrue,
  listOf,
  type PyValue,
  tuple,
  Undefined,
  wrongType,
} from './python/values.ts'
import type { Scope } from './scope.ts'
import type { Arguments, Compare, Expression, FilterCall, FunCall } from './syntax/tree.ts'

function callOf({ positional, named, spread, spreadNamed }: Arguments, scope: Scope): Call {
  const values = positional.map((node) => evaluate(node, scope)).concat(spread ? listOf(evaluate(spread, scope)) : [])
  const pairs = named.map(([name, node]): [string, PyValue] => [name, evaluate(node, scope)])
  for (const [name, value] of spreadNamed ? asDict(evaluate(spreadNamed, scope)).entries() : []) {
    pairs.push([asText(name).text, value])
  }
  const call = { positional: values, named: new Map(pairs) }
  return call.named.size < pairs.length ? fail('An argument is given twice.') : call
}

export function invoke({ callee, args }: FunCall, scope: Scope, caller?: Instance): PyValue {
  const target = evaluate(callee, scope)
  if (!(target instanceof Instance) || !target.call) wrongType(target, 'a macro or function')
  const call = callOf(args, scope)
  if (caller) call.named.set('caller', caller)
  return target.call(call)
}

export function applyFilter(subject: PyValue, { name, args }: FilterCall, scope: Scope): PyValue {
  return filterNamed(name)(subject, callOf(args, scope))
}

function compare({ first, rest }: Compare, scope: Scope): boolean {
  let left = evaluate(first, scope)
  for (const [operator, operand] of rest) {
    const right = evaluate(operand, scope)
    if (!COMPARISONS[operator]!(left, right)) return false
    left = right
  }
  return true
}

export function evaluate(node: Expression, scope: Scope): PyValue {
  const valueOf = (child: Expression): PyValue => evaluate(child, scope)
  switch (node.typename) {
    case 'Literal':
    case 'TemplateData':
      return typeof node.value === 'string' ? Text.of(node.value) : node.value
    case 'Symbol':
      return scope.get(node.value)
    case 'Array':
      return node.children.map(valueOf)
    case 'Tuple':
      return tuple(...node.children.map(valueOf))
    case 'Dict':
      return new Dict(node.pairs.map(([key, value]) => [valueOf(key), valueOf(value)]))
    case 'Attribute':
      return attribute(valueOf(node.target), node.name)
    case 'LookupVal':
      return item(valueOf(node.target), valueOf(node.key))
    case 'Slice':
      return slice(
        valueOf(node.target),
        node.bounds.map((bound) => (bound ? valueOf(bound) : null)),
      )
    case 'FunCall':
      return invoke(node, scope)
    case 'Filter':
      return applyFilter(valueOf(node.target), node, scope)
    case 'Is':
      return testNamed(node.name)(valueOf(node.target), callOf(node.args, scope))
    case 'InlineIf':
      if (isTrue(valueOf(node.cond))) return valueOf(node.body)
      return node.else_ ? valueOf(node.else_) : new Undefined('The condition is false and has no "else".')
    case 'And':
    case 'Or': {
      const left = valueOf(node.left)
      return isTrue(left) === (node.typename === 'Or') ? left : valueOf(node.right)
    }
    case 'Not':
      return !isTrue(valueOf(node.target))
    case 'Neg':
      return -asNumber(valueOf(node.target))
    case 'Pos':
      return asNumber(valueOf(node.target))
    case 'BinOp':
      return operate(node.operator, valueOf(node.left), valueOf(node.right))
    case 'Compare':
      return compare(node, scope)
  }
}
