import { fail, unsupported } from '../fault.ts'
import { Text } from './text.ts'
import {
  asText,
  Dict,
  indexable,
  isNumber,
  iterate,
  type PyValue,
  requireDefined,
  Sequence,
  typeOf,
  Undefined,
} from './values.ts'

/** Negative, zero or positive; NaN if a float is. */
function numberOrder(left: boolean | bigint | number, right: boolean | bigint | number): number {
  return left < right ? -1 : left > right ? 1 : left <= right ? 0 : NaN
}

function textOrder(left: string, right: string): number {
  let index = 0
  while (index < left.length && left[index] === right[index]) index++
  return (left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1)
}

export function equal(left: PyValue, right: PyValue): boolean {
  if (isNumber(left) && isNumber(right)) return numberOrder(left, right) === 0
  if (left instanceof Text && right instanceof Text) return left.text === right.text
  if (left instanceof Sequence && right instanceof Sequence && left.isView && right.isView) {
    unsupported('comparing the keys, values or items of dictionaries without "| list"')
  }
  if (typeOf(left) !== typeOf(right)) return false
  if (left === right || left instanceof Undefined) return true
  if (left instanceof Dict && right instanceof Dict) return equalDicts(left, right)
  const [ours, theirs] = [indexable(left), indexable(right)]
  return !!ours && ours.length === theirs?.length && ours.every((item, index) => equal(item, theirs[index]!))
}

function equalDicts(left: Dict, right: Dict): boolean {
  if (left.size !== right.size) return false
  return left.entries().every(([key, item]) => {
    const other = right.get(key)
    return other !== undefined && equal(item, other)
  })
}

export function order(left: PyValue, right: PyValue): number {
  if (isNumber(left) && isNumber(right)) return numberOrder(left, right)
  if (left instanceof Text && right instanceof Text) return textOrder(left.text, right.text)
  requireDefined(left, right)
  const [ours, theirs] = [indexable(left), indexable(right)]
  if (!ours || !theirs || typeOf(left) !== typeOf(right) || typeOf(left) === 'range') {
    fail(`Values of types ${typeOf(left)} and ${typeOf(right)} cannot be ordered.`)
  }
  const index = ours.findIndex((item, at) => at < theirs.length && !equal(item, theirs[at]!))
  return index < 0 ? ours.length - theirs.length : order(ours[index]!, theirs[index]!)
}

function contains(container: PyValue, item: PyValue): boolean {
  if (container instanceof Text) return container.text.includes(asText(item).text)
  if (container instanceof Dict) return container.get(item) !== undefined
  return Iterator.from(iterate(container)).some((candidate) => equal(candidate, item))
}

export const COMPARISONS: Record<string, (left: PyValue, right: PyValue) => boolean> = {
  '==': equal,
  '!=': (left, right) => !equal(left, right),
  '<': (left, right) => order(left, right) < 0,
  '<=': (left, right) => order(left, right) <= 0,
  '>': (left, right) => order(left, right) > 0,
  '>=': (left, right) => order(left, right) >= 0,
  in: (left, right) => contains(right, left),
  'not in': (left, right) => !contains(right, left),
}

export function sorted<T>(items: T[], keyOf: (item: T) => PyValue, reverse: boolean): T[] {
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((left, right) => (reverse ? order(right.key, left.key) : order(left.key, right.key)))
    .map(({ item }) => item)
}
