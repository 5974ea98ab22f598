import {
  CHOMPING_MODE,
  EVENT_ID,
  SCALAR_STYLE,
  getScalarValue,
  type AliasEvent,
  type Event,
  type MappingEvent,
  type ScalarEvent,
  type SequenceEvent,
} from 'js-yaml'
import { entriesOf, isMapping, keyText, mappingOf, numberOf, unsafe, type Value } from '../../../shared/value.ts'
import { STANDARD_TAGS } from './scalars.ts'

/**
 * - `pyyaml`: the stock safe loader. The last of a repeated key wins, and the first alias of a merge list.
 * - `adcm`: ADCM's definition files, where both rules are the other way round.
 * - `ansible`: `pyyaml` with `!vault` and `!unsafe`.
 */
export type YamlDialect = 'pyyaml' | 'adcm' | 'ansible'

/** Where in the text each list item and mapping key starts, by the list or mapping that holds it. */
export type Offsets = WeakMap<object, Map<string, number>>

export const MAX_DEPTH = 100
/** What aliases may add to a document, in characters, counting every value as at least `VALUE_WEIGHT`. */
const MAX_ALIASED_WEIGHT = 20_000_000
const VALUE_WEIGHT = 10

const ANSIBLE_TAGS: typeof STANDARD_TAGS = {
  ...STANDARD_TAGS,
  '!unsafe': unsafe,
  '!vault': (text) => ({ __ansible_vault: text }),
  '!vault-encrypted': (text) => ({ __ansible_vault: text }),
  '!!python/unicode': (text) => text,
}

type NodeEvent = ScalarEvent | SequenceEvent | MappingEvent
type Pair = [key: Value, value: Value, offset: number]
interface Anchored {
  value: Value
  weight: number
  height: number
}

export class YamlFault extends Error {
  readonly offset: number
  readonly remedy: string

  constructor(offset: number, message: string, remedy: string) {
    super(message)
    this.offset = offset
    this.remedy = remedy
  }
}

/** Python takes `1`, `1.0` and `true` for one key. */
function keyIdentity(key: Value): string | number {
  if (typeof key === 'string') return key
  if (typeof key === 'boolean' || typeof key === 'number') return Number(key)
  const number = numberOf(key)
  return Number.isSafeInteger(number) ? number! : `\0${JSON.stringify(key)}`
}

/** js-yaml ends a block with a line break even where the file stops without one. PyYAML does not. */
function scalarText(source: string, event: ScalarEvent): string {
  const text = getScalarValue(source, event)
  const isBlock = event.style === SCALAR_STYLE.LITERAL_BLOCK || event.style === SCALAR_STYLE.FOLDED_BLOCK
  if (!isBlock || event.valueEnd < source.length) return text
  const lastLine = source.slice(source.lastIndexOf('\n') + 1)
  const gainedBreak = lastLine.length > (event.chomping === CHOMPING_MODE.KEEP ? 0 : event.indent)
  return gainedBreak ? text.replace(/\n$/, '') : text
}

function allUnsafe(subject: Value): Value {
  if (typeof subject === 'string') return unsafe(subject)
  if (Array.isArray(subject)) return subject.map(allUnsafe)
  return isMapping(subject) ? mappingOf(entriesOf(subject).map(([key, item]) => [key, allUnsafe(item)])) : subject
}

/** Turns js-yaml's events into a `Value`. Its own constructor cannot follow PyYAML on repeated keys and merges. */
export class Construction {
  readonly #text: string
  readonly #events: Event[]
  readonly #dialect: YamlDialect
  readonly #offsets: Offsets | undefined
  /** An anchor is null while its own value is being read. */
  readonly #anchors = new Map<string, Anchored | null>()
  #next = 1
  #offset = 0
  #weight = 0
  #aliasedWeight = 0
  #deepest = 0

  constructor(text: string, events: Event[], dialect: YamlDialect, offsets?: Offsets) {
    this.#text = text
    this.#events = events
    this.#dialect = dialect
    this.#offsets = offsets
  }

  document(): Value {
    if (this.#events.length === 0) return null
    const value = this.#node(0)
    if (this.#next + 1 < this.#events.length) {
      this.#next += 2
      this.#locateNext()
      this.#fail('The file holds more than one YAML document.', 'Remove the "---" between them, or split the file.')
    }
    return value
  }

  #fail(message: string, remedy: string): never {
    throw new YamlFault(this.#offset, message, remedy)
  }

  /** An empty value has no place of its own, and keeps that of what came before. */
  #locateNext(): number {
    const event = this.#events[this.#next] as NodeEvent | AliasEvent
    const start =
      event.type === EVENT_ID.SCALAR
        ? event.valueStart
        : event.type === EVENT_ID.ALIAS
          ? event.anchorStart
          : event.start
    if (start >= 0) this.#offset = start
    return this.#offset
  }

  #closes(): boolean {
    if (this.#events[this.#next]!.type !== EVENT_ID.POP) return false
    this.#next++
    return true
  }

  #node(depth: number): Value {
    this.#locateNext()
    const event = this.#events[this.#next++] as NodeEvent | AliasEvent
    if (event.anchorStart < 0) return this.#content(event as NodeEvent, depth)
    const name = this.#text.slice(event.anchorStart, event.anchorEnd)
    this.#offset = event.anchorStart
    return event.type === EVENT_ID.ALIAS ? this.#alias(name, depth) : this.#anchor(name, event, depth)
  }

  #anchor(name: string, event: NodeEvent, depth: number): Value {
    if (this.#anchors.has(name)) this.#fail(`The anchor &${name} is defined twice.`, 'Rename one of them.')
    this.#anchors.set(name, null)
    const [weight, deepest] = [this.#weight, this.#deepest]
    this.#deepest = depth
    const value = this.#content(event, depth)
    this.#anchors.set(name, { value, weight: this.#weight - weight, height: this.#deepest - depth })
    this.#deepest = Math.max(deepest, this.#deepest)
    return value
  }

  #alias(name: string, depth: number): Value {
    const anchored = this.#anchors.get(name)
    if (anchored === undefined) {
      this.#fail(`The alias *${name} has no anchor.`, `Define &${name} earlier in this file, or quote the text.`)
    }
    if (anchored === null) this.#fail(`The alias *${name} is inside its own anchor.`, 'Move it out of that value.')
    this.#weight += anchored.weight
    this.#aliasedWeight += anchored.weight
    this.#deepest = Math.max(this.#deepest, depth + anchored.height)
    if (this.#aliasedWeight > MAX_ALIASED_WEIGHT) {
      this.#fail(`Aliases expand to more than ${MAX_ALIASED_WEIGHT / 1e6} MB.`, 'Nest fewer aliases in each other.')
    }
    if (this.#deepest > MAX_DEPTH) this.#fail(`Aliases nest more than ${MAX_DEPTH} levels deep.`, 'Flatten the data.')
    return anchored.value
  }

  #content(event: NodeEvent, depth: number): Value {
    this.#weight += VALUE_WEIGHT
    this.#deepest = Math.max(this.#deepest, depth)
    const tag = event.tagStart < 0 ? undefined : this.#text.slice(event.tagStart, event.tagEnd)
    if (event.type === EVENT_ID.SCALAR) return this.#scalar(event, tag)
    const isList = event.type === EVENT_ID.SEQUENCE
    if (isList && (tag === '!!pairs' || tag === '!!omap')) return this.#pairs(depth + 1)
    const isUnsafe = tag === '!unsafe' && this.#dialect === 'ansible'
    if (tag && !isUnsafe && tag !== '!' && tag !== (isList ? '!!seq' : '!!map')) this.#refuseTag(event, tag)
    const value = isList ? this.#list(depth + 1) : this.#mapping(depth + 1)
    return isUnsafe ? allUnsafe(value) : value
  }

  #refuseTag(event: NodeEvent, tag: string): never {
    this.#offset = event.tagStart
    this.#fail(`The tag ${tag} is not supported here.`, 'Remove the tag, or quote text that starts with "!".')
  }

  #scalar(event: ScalarEvent, tag: string | undefined): Value {
    const text = scalarText(this.#text, event)
    this.#weight += text.length
    if (!tag && event.style !== SCALAR_STYLE.PLAIN) return text
    const convert = (this.#dialect === 'ansible' ? ANSIBLE_TAGS : STANDARD_TAGS)[tag ?? '!']
    if (!convert) this.#refuseTag(event, tag!)
    const value = convert(text)
    if (value !== undefined) return value
    if (tag) this.#fail(`The value is not a valid ${tag}.`, 'Correct it or remove the tag.')
    this.#fail(`YAML cannot read ${text} without quotes.`, `Write '${text}'.`)
  }

  #list(depth: number): Value[] {
    const items: Value[] = []
    const offsets = this.#offsets && new Map<string, number>()
    while (!this.#closes()) {
      offsets?.set(String(items.length), this.#locateNext())
      items.push(this.#node(depth))
    }
    if (offsets) this.#offsets.set(items, offsets)
    return items
  }

  #pairs(depth: number): Value[] {
    return this.#list(depth).map((item) => {
      const entries = isMapping(item) ? entriesOf(item) : []
      return entries.length === 1
        ? entries[0]!
        : this.#fail('An item is not a pair.', 'Write each item as "key: value".')
    })
  }

  #mapping(depth: number): Value {
    const own: Pair[] = []
    const merged: Pair[][] = []
    while (!this.#closes()) {
      const offset = this.#locateNext()
      if (this.#takes('<<')) merged.push(this.#mergedPairs(depth))
      else own.push([this.#key(depth), this.#node(depth), offset])
    }
    const firstWins = this.#dialect === 'adcm'
    const pairs = merged.length === 0 ? own : (firstWins ? [own, ...merged] : [...merged, own]).flat()
    const winners = new Map<string | number, Pair>()
    for (const pair of pairs) {
      const identity = keyIdentity(pair[0])
      const earlier = winners.get(identity)
      if (!earlier) winners.set(identity, pair)
      else if (!firstWins) winners.set(identity, [earlier[0], pair[1], pair[2]])
    }
    const mapping = mappingOf([...winners.values()].map(([key, item]) => [key, item]))
    this.#offsets?.set(mapping, new Map([...winners.values()].map(([key, , offset]) => [keyText(key), offset])))
    return mapping
  }

  /** Consumes the next event if it is this very text, unquoted. */
  #takes(text: string): boolean {
    const event = this.#events[this.#next]!
    if (event.type !== EVENT_ID.SCALAR || event.style !== SCALAR_STYLE.PLAIN || event.tagStart >= 0) return false
    if (event.valueEnd - event.valueStart !== text.length || !this.#text.startsWith(text, event.valueStart))
      return false
    this.#next++
    return true
  }

  #key(depth: number): Value {
    if (this.#takes('=')) return '='
    const key = this.#node(depth)
    if (Array.isArray(key) || isMapping(key)) {
      this.#fail('A key is a list or a mapping.', 'Put quotes around a value that starts with "{{".')
    }
    return key
  }

  #mergedPairs(depth: number): Pair[] {
    const named = this.#node(depth)
    return (Array.isArray(named) ? named.toReversed() : [named]).flatMap((source) => {
      if (!isMapping(source))
        this.#fail('"<<" merges only mappings.', 'Give it an alias of a mapping, or a list of them.')
      const offsets = this.#offsets?.get(source)
      return entriesOf(source).map(([key, item]): Pair => [key, item, offsets?.get(keyText(key)) ?? this.#offset])
    })
  }
}
