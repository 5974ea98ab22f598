import { fail } from '../fault.ts'
import { reserveItems } from '../limits.ts'
import { equal, sorted } from './comparison.ts'
import { type Builtin, type Builtins, takes } from './signature.ts'
import { Text } from './text.ts'
import { asInteger, type Call, Dict, isTrue, listOf, type PyValue, requireDefined, Sequence, tuple } from './values.ts'

function changes<Self>(parameters: string, change: (self: Self, ...values: PyValue[]) => unknown): Builtin<Self> {
  return takes(parameters, (self, ...values) => {
    change(self, ...values)
    return null
  })
}

function positionOf(items: PyValue[], item: PyValue): number {
  const index = items.findIndex((candidate) => equal(candidate, item))
  return index < 0 ? fail('The list does not hold the item.') : index
}

export const TUPLE_METHODS: Builtins<PyValue[]> = {
  index: takes('item', (self, item) => BigInt(positionOf(self, item))),
  count: takes('item', (self, item) => BigInt(self.filter((candidate) => equal(candidate, item)).length)),
}

export const LIST_METHODS: Builtins<PyValue[]> = {
  ...TUPLE_METHODS,
  copy: takes('', listOf),
  append: changes('item', (self, item) => self.push(item)),
  insert: changes('index item', (self, index, item) => self.splice(asInteger(index), 0, item)),
  remove: changes('item', (self, item) => self.splice(positionOf(self, item), 1)),
  clear: changes('', (self) => self.splice(0)),
  reverse: changes('', (self) => self.reverse()),
  extend: changes('items', (self, items) => {
    for (const item of listOf(items)) self.push(item)
    reserveItems(self.length)
  }),
  sort: (self, call) =>
    changes<PyValue[]>('reverse?', (_, reverse = false) => {
      if (call.positional.length > 0) fail('The sort method takes only named arguments.')
      Object.assign(
        self,
        sorted(self, (item) => item, isTrue(reverse)),
      )
    })(self, call),
  pop: takes('index?', (self, index = -1n) =>
    self.at(asInteger(index)) === undefined
      ? fail('The list has no such index.')
      : self.splice(asInteger(index), 1)[0]!,
  ),
}

function pairOf(subject: PyValue): [PyValue, PyValue] {
  const items = listOf(subject)
  return items.length === 2 ? [items[0]!, items[1]!] : fail('A dictionary is built from pairs.')
}

/** The entries that `dict(…)` and `update(…)` take: a dictionary or pairs, then named arguments. */
export function entriesFrom({ positional: [source = [], ...extra], named }: Call): [PyValue, PyValue][] {
  if (extra.length > 0) fail('A dictionary is built from at most one argument without a name.')
  requireDefined(source)
  const entries = source instanceof Dict ? source.entries() : listOf(source).map(pairOf)
  return [...entries, ...Array.from(named, ([name, item]): [PyValue, PyValue] => [Text.of(name), item])]
}

function valueOr(self: Dict, key: PyValue, fallback: PyValue = null): PyValue {
  const item = self.get(key)
  return item === undefined ? fallback : item
}

export function itemsOf(self: Dict): Sequence[] {
  return self.entries().map((pair) => tuple(...pair))
}

export const DICT_METHODS: Builtins<Dict> = {
  get: takes('key default?', valueOr),
  keys: takes('', (self) => new Sequence('dict_keys', listOf(self))),
  values: takes(
    '',
    (self) =>
      new Sequence(
        'dict_values',
        self.entries().map(([, item]) => item),
      ),
  ),
  items: takes('', (self) => new Sequence('dict_items', itemsOf(self))),
  copy: takes('', (self) => new Dict(self.entries())),
  clear: changes('', (self) => listOf(self).forEach((key) => self.delete(key))),
  update: (self, call) => {
    for (const [key, item] of entriesFrom(call)) self.set(key, item)
    return null
  },
  setdefault: takes('key default?', (self, key, fallback = null) => {
    self.set(key, valueOr(self, key, fallback))
    return valueOr(self, key)
  }),
  pop: takes('key default?', (self, key, fallback?: PyValue) => {
    if (self.get(key) === undefined && fallback === undefined) fail('The dictionary has no such key.')
    const item = valueOr(self, key, fallback)
    self.delete(key)
    return item
  }),
}
