import { fail } from '../fault.ts'
import { reserveItems } from '../limits.ts'
import { operate } from '../python/arithmetic.ts'
import { itemsOf } from '../python/collection-methods.ts'
import { equal, order, sorted } from '../python/comparison.ts'
import { item, slice } from '../python/lookup.ts'
import { str } from '../python/printing.ts'
import { type Builtin, type Builtins, takes } from '../python/signature.ts'
import { lower } from '../python/strings.ts'
import { Text } from '../python/text.ts'
import {
  asDict,
  asInteger,
  asText,
  hashOf,
  isTrue,
  iterate,
  Lazy,
  listOf,
  type PyValue,
  Sequence,
  sizeOf,
  Undefined,
  wrongType,
} from '../python/values.ts'

type KeyOf = (subject: PyValue) => PyValue

const NO_ITEM = 'The sequence is empty.'

/** Follows a path such as `config.ports.0`; with no path, gives the item itself. */
export function following(path: PyValue, fallback: PyValue = null): KeyOf {
  const steps =
    path instanceof Text
      ? path.text.split('.').map((step) => (/^\d+$/.test(step) ? BigInt(step) : path.derive(step)))
      : [path]
  const follow = (subject: PyValue, step: PyValue): PyValue => {
    const found = item(subject, step)
    return found instanceof Undefined ? (fallback ?? found) : found
  }
  return (subject) => (path === null ? subject : steps.reduce(follow, subject))
}

function sortKey(path: PyValue, caseSensitive: PyValue, fallback?: PyValue): KeyOf {
  const follow = following(path, fallback)
  return (subject) => {
    const key = follow(subject)
    return key instanceof Text && !isTrue(caseSensitive) ? lower(key) : key
  }
}

function sort(
  subject: PyValue,
  reverse: PyValue = false,
  caseSensitive: PyValue = false,
  path: PyValue = null,
): PyValue {
  const paths = path instanceof Text ? path.text.split(',').map((part) => path.derive(part)) : [path]
  const keys = paths.map((part) => sortKey(part, caseSensitive))
  return sorted(listOf(subject), (element) => keys.map((keyOf) => keyOf(element)), asInteger(reverse) !== 0)
}

function dictSort(
  subject: PyValue,
  caseSensitive: PyValue = false,
  by: PyValue = Text.of('key'),
  reverse: PyValue = false,
): PyValue {
  const position = ['key', 'value'].indexOf(asText(by).text)
  if (position < 0) fail('A dictionary is sorted by "key" or by "value".')
  return sorted(itemsOf(asDict(subject)), sortKey(BigInt(position), caseSensitive), asInteger(reverse) !== 0)
}

function extreme(direction: number): Builtin {
  return takes('case_sensitive? attribute?', (subject, caseSensitive = false, path = null) => {
    const [items, keyOf] = [listOf(subject), sortKey(path, caseSensitive)]
    if (items.length === 0) return new Undefined(NO_ITEM)
    return items.reduce((best, element) => (order(keyOf(element), keyOf(best)) * direction > 0 ? element : best))
  })
}

function* unique(subject: PyValue, caseSensitive: PyValue = false, path: PyValue = null): Generator<PyValue> {
  const [seen, keyOf] = [new Set<string>(), sortKey(path, caseSensitive)]
  for (const element of iterate(subject)) {
    const hash = hashOf(keyOf(element))
    if (!seen.has(hash)) yield element
    seen.add(hash)
  }
}

function groupBy(subject: PyValue, path: PyValue, fallback: PyValue = null, caseSensitive: PyValue = false): PyValue {
  const [keyOf, labelOf] = [sortKey(path, caseSensitive, fallback), following(path, fallback)]
  const groups: PyValue[][] = []
  for (const element of sorted(listOf(subject), keyOf, false)) {
    const latest = groups.at(-1)
    if (latest && equal(keyOf(latest[0]!), keyOf(element))) latest.push(element)
    else groups.push([element])
  }
  return groups.map((group) => new Sequence('tuple', [labelOf(group[0]!), group], ['grouper', 'list']))
}

function positive(count: PyValue): number {
  reserveItems(asInteger(count))
  return asInteger(count) > 0 ? asInteger(count) : fail('The count must be at least 1.')
}

function* batches(subject: PyValue, count: PyValue, fill: PyValue = null): Generator<PyValue> {
  const [items, size] = [listOf(subject), positive(count)]
  for (let start = 0; start < items.length; start += size) {
    const batch = items.slice(start, start + size)
    while (fill !== null && batch.length < size) batch.push(fill)
    yield batch
  }
}

function* columns(subject: PyValue, count: PyValue, fill: PyValue = null): Generator<PyValue> {
  const [items, total] = [listOf(subject), positive(count)]
  const [size, longer] = [Math.floor(items.length / total), items.length % total]
  const startOf = (index: number): number => index * size + Math.min(index, longer)
  for (let index = 0; index < total; index++) {
    const column = items.slice(startOf(index), startOf(index + 1))
    yield fill !== null && index >= longer ? [...column, fill] : column
  }
}

function* pairs(subject: PyValue): Generator<PyValue> {
  if (!(subject instanceof Undefined)) yield* itemsOf(asDict(subject))
}

function lazily(parameters: string, generate: (subject: PyValue, ...values: PyValue[]) => Iterable<PyValue>): Builtin {
  return takes(parameters, (subject, ...values) => new Lazy(generate(subject, ...values)))
}

function firstOf(items: Iterable<PyValue>): PyValue {
  for (const element of items) return element
  return new Undefined(NO_ITEM)
}

function reversed(subject: PyValue): PyValue {
  if (subject instanceof Text) return slice(subject, [null, null, -1n])
  const items = listOf(subject).reverse()
  return subject instanceof Lazy ? items : new Lazy(items)
}

function length(subject: PyValue): bigint {
  if (subject instanceof Lazy) fail('A generator has no length and no last item. Add "| list".')
  return BigInt(sizeOf(subject) ?? wrongType(subject, 'a list, dictionary or string'))
}

function sum(subject: PyValue, path: PyValue = null, start: PyValue = 0n): PyValue {
  if (start instanceof Text) fail('Strings cannot be summed. Use the join filter.')
  return listOf(subject)
    .map(following(path))
    .reduce((total, element) => operate('+', total, element), start)
}

export const SEQUENCE_FILTERS: Builtins = {
  list: takes('', listOf),
  length: takes('', length),
  count: takes('', length),
  first: takes('', (subject) => firstOf(iterate(subject))),
  last: takes('', (subject) => firstOf(length(subject) > 0 ? iterate(reversed(subject)) : [])),
  reverse: takes('', reversed),
  join: takes('d? attribute?', (subject, separator = Text.of(''), path = null) =>
    Text.join(listOf(subject).map(following(path)).map(str), str(separator)),
  ),
  sum: takes('attribute? start?', sum),
  min: extreme(-1),
  max: extreme(1),
  sort: takes('reverse? case_sensitive? attribute?', sort),
  dictsort: takes('case_sensitive? by? reverse?', dictSort),
  groupby: takes('attribute default? case_sensitive?', groupBy),
  unique: lazily('case_sensitive? attribute?', unique),
  batch: lazily('linecount fill_with?', batches),
  slice: lazily('slices fill_with?', columns),
  items: lazily('', pairs),
}
