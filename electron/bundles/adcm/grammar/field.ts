import { nearMiss } from '../../../../shared/near-miss.ts'
import type { Problem } from '../../../../shared/problem.ts'
import { entriesOf, isMapping, keyText, kindOf, lookUp } from '../../../../shared/value.ts'
import type { Mapping, Value, ValueKind } from '../../../../shared/value.ts'
import { listed } from '../../../../shared/words.ts'
import type { YamlDocument } from '../../../formats/yaml/read.ts'
import type { Reading } from './reading.ts'

/** A definition file, or the template whose output is being read. */
export interface Source {
  reading: Reading
  file: string
  lineOf?: YamlDocument['lineOf']
}

const NOUNS: Record<ValueKind, string> = {
  null: 'empty',
  boolean: 'true or false',
  integer: 'an integer',
  float: 'a float',
  string: 'text',
  date: 'a date',
  vault: 'encrypted',
  unsafe: 'tagged text',
  list: 'a list',
  mapping: 'a mapping',
}

/** The remedy for a word that is not among `choices`. */
export function suggest(word: string, choices: readonly string[]): string {
  const nearest = nearMiss(word, choices)
  if (nearest !== undefined) return `Did you mean "${nearest}"?`
  return choices.length > 0 ? `Use one of ${listed(choices, 30)}.` : 'Define it, or remove this entry.'
}

/**
 * A place in a definition. Each accessor gives the value if it has the right shape, and otherwise records a problem
 * and gives nothing, so that reading goes on and finds every problem. Null counts as absent, as it does in ADCM.
 */
export class Field {
  readonly value: Value | undefined
  readonly source: Source
  readonly key: Value
  readonly #parent: Field | undefined

  constructor(value: Value | undefined, source: Source, parent?: Field, key: Value = '') {
    this.value = value
    this.source = source
    this.key = key
    this.#parent = parent
  }

  /** The key is written, even if with no value. */
  get written(): boolean {
    return this.value !== undefined
  }

  get given(): boolean {
    return this.value !== undefined && this.value !== null
  }

  /** Empty text or an empty list, which ADCM takes for an empty mapping in a few places. */
  get blank(): boolean {
    return this.value === '' || (Array.isArray(this.value) && this.value.length === 0)
  }

  get(key: string): Field {
    return new Field(isMapping(this.value) ? lookUp(this.value, key) : undefined, this.source, this, key)
  }

  problem(message: string, remedy: string): Problem {
    const { file, lineOf } = this.source
    const trail = this.#trail()
    const field = trail
      .map((step) => step.#label())
      .join('')
      .replace(/^\./, '')
    return { file, line: lineOf?.(trail.map(({ key }) => keyText(key))), field: field || undefined, message, remedy }
  }

  report(message: string, remedy: string): undefined {
    this.source.reading.add(this.problem(message, remedy))
    return undefined
  }

  #trail(): Field[] {
    return this.#parent ? [...this.#parent.#trail(), this] : []
  }

  /** A list item goes by its name where it has one. */
  #label(): string {
    if (!Array.isArray(this.#parent?.value)) return `.${keyText(this.key)}`
    const name = this.get('name').value
    return `[${typeof name === 'string' ? name : keyText(this.key)}]`
  }

  /** The value, if it is of one of these kinds. */
  ofKind(...kinds: ValueKind[]): Value | undefined {
    if (!this.given) return undefined
    const kind = kindOf(this.value!)
    if (kinds.includes(kind)) return this.value
    const wanted = kinds.map((each) => NOUNS[each]).join(' or ')
    const needsQuotes = kinds.includes('string') && kind !== 'list' && kind !== 'mapping'
    return this.report(
      `The value is ${NOUNS[kind]}, not ${wanted}.`,
      needsQuotes ? 'Put it in quotes.' : `Write ${wanted}.`,
    )
  }

  /** For the places where ADCM does not take null for absent. */
  filled(): this {
    if (this.value === null) this.report('The value is empty.', 'Give it a value, or remove it.')
    return this
  }

  text(): string | undefined {
    return this.ofKind('string') as string | undefined
  }

  flag(): boolean | undefined {
    return this.ofKind('boolean') as boolean | undefined
  }

  mapping(): Mapping | undefined {
    return this.ofKind('mapping') as Mapping | undefined
  }

  /** Text, or a number as Python prints it: `1.10` is "1.1". */
  version(): string | undefined {
    const value = this.ofKind('string', 'integer', 'float')
    return value === undefined ? undefined : keyText(value)
  }

  oneOf<Choice extends string>(choices: readonly Choice[], text = this.text()): Choice | undefined {
    if (text === undefined || choices.includes(text as Choice)) return text as Choice | undefined
    return this.report(`"${text}" is not allowed here.`, suggest(text, choices))
  }

  items(): Field[] {
    const items = (this.ofKind('list') ?? []) as Value[]
    return items.map((item, index) => new Field(item, this.source, this, index).filled())
  }

  texts(): string[] {
    return this.items().flatMap((item) => item.text() ?? [])
  }

  /** A list, or one text that stands for a list of one. */
  oneOrMany(): Field[] {
    return typeof this.value === 'string' ? [this] : this.items()
  }

  entries(): Field[] {
    return entriesOf(this.mapping() ?? {}).map(([key, item]) => new Field(item, this.source, this, key))
  }

  /** This entry's own key, to be read as a value. */
  keyField(): Field {
    return new Field(this.key, this.source, this.#parent, this.key).filled()
  }

  /** Whether this is a mapping. Reports keys that are unknown, and required ones that have no value. */
  has(required: readonly string[], optional: readonly string[] = []): boolean {
    const mapping = this.mapping()
    if (!mapping) return false
    const mistyped: (string | undefined)[] = []
    for (const [key, item] of entriesOf(mapping)) {
      if (optional.includes(key as string) || required.includes(key as string)) continue
      const [word, allowed] = [keyText(key), [...required, ...optional]]
      mistyped.push(nearMiss(word, allowed))
      const remedy = mistyped.at(-1)
        ? suggest(word, allowed)
        : `Remove it. Allowed keys: ${allowed.join(', ') || 'none'}.`
      new Field(item, this.source, this, key).report(`The key "${word}" is not allowed here.`, remedy)
    }
    for (const key of required) if (!mistyped.includes(key)) this.need(key)
    return true
  }

  /** The entry of a mapping that must have a value. */
  need(key: string): Field {
    const entry = this.get(key)
    if (entry.given || !isMapping(this.value)) return entry
    const mistyped = entry.written ? undefined : nearMiss(key, Object.keys(this.value))
    if (mistyped) this.get(mistyped).report(`The key "${mistyped}" is not allowed here.`, suggest(mistyped, [key]))
    else (entry.written ? entry : this).report(`"${key}" is required.`, `Give "${key}" a value.`)
    return entry
  }

  /** Reports when more than one of the keys is there, by default with a value. */
  exclusive(keys: readonly string[], test: 'given' | 'written' = 'given'): void {
    const [first, second] = keys.filter((key) => this.get(key)[test])
    if (second) this.get(second).report(`"${first}" and "${second}" exclude each other.`, 'Keep one of them.')
  }
}

/** The name of an action, a component or a parameter. */
export function readName(field: Field): string {
  const name = field.text()
  if (name !== undefined && !/^[\w.-]+$/.test(name)) {
    field.report(`"${name}" is not a valid name.`, 'Use only Latin letters, digits, ".", "-" and "_".')
  }
  return name ?? ''
}

export function readWording(field: Field, name: string): { displayName: string; description: string } {
  return { displayName: field.get('display_name').text() || name, description: field.get('description').text() ?? '' }
}
