import { fail, unsupported } from '../fault.ts'
import { DICT_METHODS, LIST_METHODS, TUPLE_METHODS } from './collection-methods.ts'
import { type Builtins, builtinNamed } from './signature.ts'
import { STRING_METHODS } from './string-methods.ts'
import { Text } from './text.ts'
import {
  asInteger,
  callable,
  Dict,
  indexable,
  Instance,
  isNumber,
  listOf,
  type PyValue,
  requireDefined,
  Sequence,
  typeOf,
  Undefined,
  wrongType,
} from './values.ts'

const NUMBER_ATTRIBUTES =
  /^(?:real|imag|conjugate|numerator|denominator|as_integer_ratio|is_integer|bit_\w+|\w+_bytes|\w*hex)$/
/** What Python has and we lack. Treating these as undefined would differ silently. */
const UNSUPPORTED_ATTRIBUTES: Record<string, RegExp> = {
  str: /^(?:casefold|encode|expandtabs|format_map|is(?:identifier|printable|title)|maketrans|swapcase|translate)$/,
  dict: /^(?:fromkeys|popitem)$/,
  range: /^(?:start|stop|step)$/,
  cycler: /^(?:items|pos)$/,
  macro: /^(?:arguments|catch_kwargs|catch_varargs|caller)$/,
  bool: NUMBER_ATTRIBUTES,
  int: NUMBER_ATTRIBUTES,
  float: NUMBER_ATTRIBUTES,
}

function bound<Self>(methods: Builtins<Self>, self: Self, name: string): PyValue | undefined {
  const method = builtinNamed(methods, name)
  return method && callable((call) => method(self, call))
}

export function ownAttribute(subject: PyValue, name: string): PyValue | undefined {
  requireDefined(subject)
  if (/^__\w+__$/.test(name) || UNSUPPORTED_ATTRIBUTES[typeOf(subject)]?.test(name)) {
    unsupported(`the attribute "${name}" of ${typeOf(subject)}`)
  }
  if (subject instanceof Instance) return subject.attributes.get(name)
  if (subject instanceof Text) return bound(STRING_METHODS, subject, name)
  if (subject instanceof Dict) return bound(DICT_METHODS, subject, name)
  if (Array.isArray(subject)) return bound(LIST_METHODS, subject, name)
  if (!(subject instanceof Sequence) || subject.isView) return undefined
  const field = subject.fields.indexOf(name)
  return field < 0 ? bound(TUPLE_METHODS, subject.items, name) : subject.items[field]
}

function ownItem(subject: PyValue, key: PyValue): PyValue | undefined {
  requireDefined(subject)
  if (subject instanceof Dict) return Array.isArray(key) || key instanceof Dict ? undefined : subject.get(key)
  if (typeof key !== 'bigint' && typeof key !== 'boolean') return undefined
  return (subject instanceof Text ? subject.characters() : indexable(subject))?.at(Number(key))
}

export function missing(subject: PyValue, key: PyValue): Undefined {
  // A key from the context may be a secret.
  const name = key instanceof Text && !key.hasData ? `"${key.text}"` : isNumber(key) ? `item ${key}` : 'such key'
  return new Undefined(`The ${typeOf(subject)} value has no ${name}.`)
}

/** `subject.name`: an attribute first, then a key. */
export function attribute(subject: PyValue, name: string): PyValue {
  const own = ownAttribute(subject, name)
  if (own !== undefined) return own
  const found = ownItem(subject, Text.of(name))
  return found === undefined ? missing(subject, Text.of(name)) : found
}

/** `subject[key]`: a key first, then an attribute. */
export function item(subject: PyValue, key: PyValue): PyValue {
  const own = ownItem(subject, key)
  if (own !== undefined) return own
  const found = key instanceof Text ? ownAttribute(subject, key.text) : undefined
  return found === undefined ? missing(subject, key) : found
}

function sliceItems<T>(items: T[], [start = null, stop = null, stride = null]: PyValue[]): T[] {
  const step = stride === null ? 1 : asInteger(stride)
  if (step === 0) fail('The step of a slice cannot be zero.')
  const [lowest, highest] = step > 0 ? [0, items.length] : [-1, items.length - 1]
  const clamped = (bound: PyValue, fallback: number): number => {
    if (bound === null) return fallback
    const index = asInteger(bound)
    return Math.min(Math.max(index < 0 ? index + items.length : index, lowest), highest)
  }
  const [first, end] = [clamped(start, step > 0 ? lowest : highest), clamped(stop, step > 0 ? highest : lowest)]
  return Array.from({ length: Math.ceil((end - first) / step) }, (_, index) => items[first + index * step]!)
}

export function slice(subject: PyValue, bounds: PyValue[]): PyValue {
  if (subject instanceof Text) {
    const characters = sliceItems(listOf(subject) as Text[], bounds)
    return (characters.length > 0 ? Text.join(characters) : subject.derive('')).asMarkup(subject.markup)
  }
  const items = listOf(sliceItems(indexable(subject) ?? wrongType(subject, 'a list or string to slice'), bounds))
  return subject instanceof Sequence ? new Sequence(subject.type, items) : items
}
