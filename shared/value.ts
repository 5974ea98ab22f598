/**
 * A YAML or Python value, held as plain JSON so that it crosses IPC, workers and SQLite unchanged. What JSON in
 * JavaScript would lose is wrapped in an object with a single reserved key:
 *
 * - `{ __float: '1.0' }`: a float that is whole, infinite or NaN, as Python prints it
 * - `{ __int: '9007199254740993' }`: an integer too large for a double
 * - `{ __date: '2020-01-01' }`: a date or timestamp in ISO form
 * - `{ __map: [[key, value], …] }`: a mapping whose keys an object would reorder or cannot hold
 * - `{ __ansible_vault: text }` and `{ __ansible_unsafe: text }`: as in Ansible's own JSON
 *
 * Read mappings of users' data through `entriesOf` and `lookUp`, and build them with `mappingOf`.
 */
export type Value = null | boolean | number | string | Value[] | Mapping
export type Mapping = { [key: string]: Value }
export type Entry = [key: Value, value: Value]

export type ValueKind =
  'null' | 'boolean' | 'integer' | 'float' | 'string' | 'date' | 'vault' | 'unsafe' | 'list' | 'mapping'

const WRAPPED_SCALARS = new Map<string, ValueKind>([
  ['__float', 'float'],
  ['__int', 'integer'],
  ['__date', 'date'],
  ['__ansible_vault', 'vault'],
  ['__ansible_unsafe', 'unsafe'],
])
const KEYS_AN_OBJECT_MISHANDLES = /^(?:\d+|__(?:float|int|date|map|proto__))$/

function soleKey(object: Mapping): string | undefined {
  let sole: string | undefined
  for (const key in object) {
    if (sole !== undefined) return undefined
    sole = key
  }
  return sole
}

export function kindOf(subject: Value): ValueKind {
  if (subject === null) return 'null'
  if (typeof subject === 'string') return 'string'
  if (typeof subject === 'boolean') return 'boolean'
  if (typeof subject === 'number') return Number.isInteger(subject) ? 'integer' : 'float'
  if (Array.isArray(subject)) return 'list'
  const key = soleKey(subject)
  const wrapped = key !== undefined && typeof subject[key] === 'string' && WRAPPED_SCALARS.get(key)
  return wrapped || 'mapping'
}

export function isMapping(subject: Value | undefined): subject is Mapping {
  return subject !== undefined && kindOf(subject) === 'mapping'
}

/** The text inside a wrapped scalar. */
export function wrappedText(wrapper: Mapping): string {
  return Object.values(wrapper)[0] as string
}

/** A float as Python's `repr` prints it. */
export function floatText(number: number): string {
  if (!Number.isFinite(number)) return Number.isNaN(number) ? 'nan' : number > 0 ? 'inf' : '-inf'
  const size = Math.abs(number)
  if (size >= 1e16 || (size > 0 && size < 1e-4)) return number.toExponential().replace(/e([+-])(\d)$/, 'e$10$2')
  if (Object.is(number, -0)) return '-0.0'
  return Number.isInteger(number) ? `${number}.0` : String(number)
}

export function floatOf(number: number): Value {
  return Number.isFinite(number) && !Number.isInteger(number) ? number : { __float: floatText(number) }
}

export function integerOf(number: bigint): Value {
  return Number.isSafeInteger(Number(number)) ? Number(number) : { __int: String(number) }
}

/** The nearest double of an integer or float; undefined for any other kind. */
export function numberOf(subject: Value): number | undefined {
  if (typeof subject === 'number') return subject
  const kind = kindOf(subject)
  if (kind !== 'float' && kind !== 'integer') return undefined
  return Number(wrappedText(subject as Mapping).replace('inf', 'Infinity'))
}

/** Text that Ansible must never read as a template. */
export function unsafe(text: string): Mapping {
  return { __ansible_unsafe: text }
}

function listedEntries(subject: Mapping): Entry[] | undefined {
  return Array.isArray(subject.__map) ? (subject.__map as Entry[]) : undefined
}

export function entriesOf(subject: Mapping): Entry[] {
  return listedEntries(subject) ?? Object.entries(subject)
}

/** A repeated key keeps its first place and takes its last value, as in Python. */
export function mappingOf(entries: Iterable<readonly [Value, Value]>): Mapping {
  const list = [...entries]
  if (list.every(([key]) => typeof key === 'string' && !KEYS_AN_OBJECT_MISHANDLES.test(key))) {
    return Object.fromEntries(list as [string, Value][])
  }
  return {
    __map: [...new Map(list.map(([key, item]): [string, Entry] => [JSON.stringify(key), [key, item]])).values()],
  }
}

export function lookUp(subject: Mapping, key: Value): Value | undefined {
  const listed = listedEntries(subject)
  if (listed) return listed.find(([candidate]) => sameValue(candidate, key))?.[1]
  return typeof key === 'string' && Object.hasOwn(subject, key) ? subject[key] : undefined
}

/** Equal in kind and content. The order of keys counts only if `ordered`. */
export function sameValue(left: Value, right: Value, ordered = false): boolean {
  if (left === right) return true
  if (typeof left !== 'object' || typeof right !== 'object' || left === null || right === null) return false
  if (Array.isArray(left) || Array.isArray(right)) {
    if (!Array.isArray(left) || !Array.isArray(right) || left.length !== right.length) return false
    return left.every((item, index) => sameValue(item, right[index]!, ordered))
  }
  const [ours, theirs] = [entriesOf(left), entriesOf(right)]
  if (ordered || ours.length !== theirs.length) return sameValue(ours, theirs, ordered)
  return ours.every(([key, item]) => {
    const other = lookUp(right, key)
    return other !== undefined && sameValue(item, other)
  })
}

/** A key as Python's JSON writer spells it. */
export function keyText(key: Value): string {
  if (typeof key !== 'object' || key === null) return String(key)
  return Array.isArray(key) || kindOf(key) === 'mapping' ? JSON.stringify(key) : wrappedText(key)
}

/** JSON as Ansible reads it: floats stay floats, large integers stay exact, and keys keep their order. */
export function toAnsibleJson(subject: Value): string {
  if (typeof subject !== 'object' || subject === null) return JSON.stringify(subject)
  if (Array.isArray(subject)) return `[${subject.map(toAnsibleJson).join(',')}]`
  switch (kindOf(subject)) {
    case 'float':
    case 'integer':
      return wrappedText(subject).replace('inf', 'Infinity').replace('nan', 'NaN')
    case 'date':
      return JSON.stringify(wrappedText(subject))
    default:
      return `{${entriesOf(subject)
        .map(([key, item]) => `${JSON.stringify(keyText(key))}:${toAnsibleJson(item)}`)
        .join(',')}}`
  }
}
