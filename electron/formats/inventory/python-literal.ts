import { floatOf, integerOf, isMapping, mappingOf, type Entry, type Value } from '../../../shared/value.ts'

const DIGITS = String.raw`\d(?:_?\d)*`
const EXPONENT = `e[-+]?${DIGITS}`
const FLOAT = new RegExp(
  String.raw`(?:(?:${DIGITS})?\.${DIGITS}|${DIGITS}\.)(?:${EXPONENT})?|${DIGITS}${EXPONENT}`,
  'iy',
)
const INTEGER = /0x(?:_?[\da-f])+|0o(?:_?[0-7])+|0b(?:_?[01])+|[1-9](?:_?\d)*|0(?:_?0)*/iy
const STRING = /(rb|br|[rbu])?('''|"""|'(?!'')|"(?!""))((?:\\.|[^\\])*?)\2/iy
const ESCAPE = /\\(?:([0-7]{1,3})|x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(000[\da-fA-F]{5})|(.))/g
const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }
const CONSTANTS: Record<string, Value> = { True: true, False: false, None: null }
const MAY_BE_LITERAL = /^\s*(?:[-+.\d([{]|[rbu]{0,2}['"]|True|False|None)/i
const MOST_DEPTH = 90
/** Thrown for most addresses and versions, so it is made once: a stack trace each time would slow large files. */
const NOT_LITERAL = new Error('not a Python literal')

function unescape(text: string): string {
  return text.replace(ESCAPE, (whole, octal?: string, x?: string, u?: string, long?: string, other?: string) => {
    if (other === undefined) return String.fromCodePoint(octal ? parseInt(octal, 8) : parseInt((x ?? u ?? long)!, 16))
    if ('xuUN'.includes(other)) throw NOT_LITERAL
    return ESCAPES[other] ?? (`\\'"`.includes(other) ? other : whole)
  })
}

class LiteralReader {
  readonly #text: string
  #at = 0

  constructor(text: string) {
    this.#text = text
  }

  whole(): Value {
    return this.#tuple(/(?:#.*)?$/y, 0, this.#value(0))
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    while (this.#text[this.#at] === ' ' || this.#text[this.#at] === '\t') this.#at++
    pattern.lastIndex = this.#at
    const match = pattern.exec(this.#text)
    if (match) this.#at = pattern.lastIndex
    return match
  }

  #expect(pattern: RegExp): string {
    const match = this.#take(pattern)
    if (!match) throw NOT_LITERAL
    return match[0]
  }

  /** The items after `first`, up to `end`. A comma may follow the last. */
  #items<Item>(end: RegExp, first: Item, next: () => Item): Item[] {
    const items = [first]
    while (!this.#take(end)) {
      this.#expect(/,/y)
      if (this.#take(end)) break
      items.push(next())
    }
    return items
  }

  #tuple(end: RegExp, depth: number, first: Value): Value {
    return this.#take(end) ? first : this.#items(end, first, () => this.#value(depth))
  }

  #value(depth: number): Value {
    if (depth > MOST_DEPTH) throw NOT_LITERAL
    const inner = (): Value => this.#value(depth + 1)
    if (this.#take(/\[/y)) return this.#take(/\]/y) ? [] : this.#items(/\]/y, inner(), inner)
    if (this.#take(/\(/y)) return this.#take(/\)/y) ? [] : this.#tuple(/\)/y, depth + 1, inner())
    if (this.#take(/\{/y)) return this.#take(/\}/y) ? {} : this.#dictionary(inner)
    const constant = this.#take(/True|False|None/y)
    return constant ? CONSTANTS[constant[0]]! : (this.#strings() ?? this.#number())
  }

  #dictionary(inner: () => Value): Value {
    const entry = (): Entry => {
      const key = inner()
      if (Array.isArray(key) || isMapping(key)) throw NOT_LITERAL
      this.#expect(/:/y)
      return [key, inner()]
    }
    return mappingOf(this.#items(/\}/y, entry(), entry))
  }

  /** Neighbouring strings are one. */
  #strings(): string | undefined {
    let text: string | undefined
    for (let match = this.#take(STRING); match; match = this.#take(STRING)) {
      text = (text ?? '') + (/r/i.test(match[1] ?? '') ? match[3]! : unescape(match[3]!))
    }
    return text
  }

  #number(): Value {
    const sign = this.#take(/[-+]/y)?.[0] === '-' ? -1 : 1
    const float = this.#take(FLOAT)
    if (float) return floatOf(sign * Number(float[0].replaceAll('_', '')))
    return integerOf(BigInt(sign) * BigInt(this.#expect(INTEGER).replaceAll('_', '')))
  }
}

/** An INI value: what Python's `literal_eval` makes of the text, or else the text. Tuples become lists. */
export function iniValue(text: string): Value {
  if (!MAY_BE_LITERAL.test(text)) return text
  try {
    return new LiteralReader(text).whole()
  } catch (error) {
    if (error === NOT_LITERAL) return text
    throw error
  }
}
