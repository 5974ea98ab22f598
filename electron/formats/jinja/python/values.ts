import { entriesOf, kindOf, type Mapping, numberOf, type Value, wrappedText } from '../../../../shared/value.ts'
import { fail, unsupported } from '../fault.ts'
import { reserveItems } from '../limits.ts'
import { ORIGIN, Text } from './text.ts'

/** A value while a template runs. A `bigint` is an int, a `number` a float and an array a list. */
export type PyValue =
  null | boolean | bigint | number | Text | PyValue[] | Sequence | Dict | Lazy | Instance | Undefined
export type Call = { positional: PyValue[]; named: Map<string, PyValue> }

export class Undefined {
  readonly reason: string

  constructor(reason: string) {
    this.reason = reason
  }
}

type SequenceType = 'tuple' | 'range' | 'dict_keys' | 'dict_values' | 'dict_items'

/** A sequence that cannot be changed. */
export class Sequence {
  readonly type: SequenceType
  readonly items: PyValue[]
  /** Names for the items, as in a named tuple. */
  readonly fields: string[]

  constructor(type: SequenceType, items: PyValue[], fields: string[] = []) {
    this.type = type
    this.items = items
    this.fields = fields
  }

  get isView(): boolean {
    return this.type.startsWith('dict_')
  }
}

export function tuple(...items: PyValue[]): Sequence {
  return new Sequence('tuple', items)
}

/** A generator, as `map` and `select` return: always true, without a length, and used up by reading. */
export class Lazy {
  private readonly source: Iterator<PyValue>

  constructor(source: Iterable<PyValue>) {
    this.source = source[Symbol.iterator]()
  }

  [Symbol.iterator](): Iterator<PyValue> {
    return { next: () => this.source.next() }
  }
}

type Attributes = { get(name: string): PyValue | undefined }

/** A function, macro, namespace, loop or module: only what is listed here can be reached. */
export class Instance {
  readonly type: string
  readonly attributes: Attributes
  readonly call?: (call: Call) => PyValue

  constructor(type: string, attributes: Attributes, call?: (call: Call) => PyValue) {
    this.type = type
    this.attributes = attributes
    this.call = call
  }
}

export class Namespace extends Instance {
  declare readonly attributes: Map<string, PyValue>

  constructor(attributes: [string, PyValue][]) {
    super('namespace', new Map(attributes))
  }
}

export function callable(call: (call: Call) => PyValue): Instance {
  return new Instance('function', new Map(), call)
}

export function hashOf(key: PyValue): string {
  if (key instanceof Text) return `s${key.text}`
  if (key === null || key instanceof Undefined) return typeOf(key)
  if (isNumber(key)) return `n${typeof key === 'number' && !Number.isInteger(key) ? key : BigInt(key)}`
  if (key instanceof Sequence && key.type === 'tuple') return JSON.stringify(key.items.map(hashOf))
  fail(`A value of type ${typeOf(key)} cannot be a dictionary key.`)
}

export class Dict {
  private readonly pairs = new Map<string, [PyValue, PyValue]>()

  constructor(entries: Iterable<[PyValue, PyValue]> = []) {
    for (const [key, item] of entries) this.set(key, item)
  }

  get size(): number {
    return this.pairs.size
  }

  get(key: PyValue): PyValue | undefined {
    return this.pairs.get(hashOf(key))?.[1]
  }

  set(key: PyValue, item: PyValue): void {
    const hash = hashOf(key)
    this.pairs.set(hash, [this.pairs.get(hash)?.[0] ?? key, item])
  }

  delete(key: PyValue): void {
    this.pairs.delete(hashOf(key))
  }

  entries(): [PyValue, PyValue][] {
    reserveItems(this.size)
    return [...this.pairs.values()]
  }
}

export function isNumber(subject: PyValue): subject is boolean | bigint | number {
  return typeof subject !== 'object'
}

export function typeOf(subject: PyValue): string {
  if (subject === null) return 'None'
  if (isNumber(subject)) return typeof subject === 'boolean' ? 'bool' : typeof subject === 'bigint' ? 'int' : 'float'
  if (subject instanceof Sequence || subject instanceof Instance) return subject.type
  if (subject instanceof Text) return 'str'
  if (subject instanceof Dict) return 'dict'
  if (subject instanceof Lazy) return 'generator'
  return Array.isArray(subject) ? 'list' : 'Undefined'
}

export function requireDefined(...subjects: PyValue[]): void {
  for (const subject of subjects) if (subject instanceof Undefined) fail(subject.reason)
}

export function wrongType(subject: PyValue, expected: string): never {
  requireDefined(subject)
  fail(`Expected ${expected} but found ${typeOf(subject)}.`)
}

export function asText(subject: PyValue): Text {
  return subject instanceof Text ? subject : wrongType(subject, 'a string')
}

export function asDict(subject: PyValue): Dict {
  return subject instanceof Dict ? subject : wrongType(subject, 'a dictionary')
}

export function asInteger(subject: PyValue): number {
  return typeof subject === 'bigint' || typeof subject === 'boolean'
    ? Number(subject)
    : wrongType(subject, 'an integer')
}

/** The items of a list, tuple or range. */
export function indexable(subject: PyValue): PyValue[] | undefined {
  if (Array.isArray(subject)) return subject
  return subject instanceof Sequence && !subject.isView ? subject.items : undefined
}

export function sizeOf(subject: PyValue): number | undefined {
  if (subject instanceof Text || Array.isArray(subject)) return subject.length
  if (subject instanceof Sequence) return subject.items.length
  if (subject instanceof Dict) return subject.size
  return subject instanceof Undefined ? 0 : undefined
}

export function isTrue(subject: PyValue): boolean {
  if (isNumber(subject)) return Number(subject) !== 0
  return subject !== null && sizeOf(subject) !== 0
}

export function iterate(subject: PyValue): Iterable<PyValue> {
  if (Array.isArray(subject) || subject instanceof Lazy) return subject
  if (subject instanceof Sequence) return subject.items
  if (subject instanceof Dict) return subject.entries().map(([key]) => key)
  if (subject instanceof Undefined) return []
  if (subject instanceof Instance && subject.type === 'loop') unsupported('iterating over "loop"')
  if (!(subject instanceof Text)) wrongType(subject, 'something to iterate over')
  reserveItems(subject.text.length)
  return subject.asMarkup(false).characters()
}

export function listOf(subject: PyValue): PyValue[] {
  const items = [...iterate(subject)]
  reserveItems(items.length)
  return items
}

/** A copy of context data, so that a template changes nothing of its caller's. */
export function fromContext(subject: Value): PyValue {
  if (subject === null || typeof subject === 'boolean') return subject
  if (typeof subject === 'string') return Text.of(subject, ORIGIN.data)
  if (typeof subject === 'number') return Number.isInteger(subject) ? BigInt(subject) : subject
  if (Array.isArray(subject)) return subject.map(fromContext)
  return fromWrapperOrMapping(subject)
}

function fromWrapperOrMapping(subject: Mapping): PyValue {
  switch (kindOf(subject)) {
    case 'integer':
      return BigInt(wrappedText(subject))
    case 'float':
      return numberOf(subject)!
    case 'date':
    case 'unsafe':
      return fromContext(wrappedText(subject))
    default:
      return new Dict(entriesOf(subject).map(([key, item]) => [fromContext(key), fromContext(item)]))
  }
}
