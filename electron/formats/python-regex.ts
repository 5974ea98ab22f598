import { messageOf, Refusal } from '../../shared/problem.ts'
import { withinTime } from './time-limit.ts'

/** Each throws a `Refusal` when matching takes too long. */
export type PythonRegex = {
  /** As `re.search`: anywhere in the text. */
  search(text: string): RegExpExecArray | null
  /** As `re.match`: at the start of the text. */
  match(text: string): RegExpExecArray | null
  /** The texts that `match` accepts, under one time limit, which is far cheaper than one for each. */
  matching(texts: readonly string[]): string[]
}

const TIME_LIMIT_MS = 1000
const START = '(?<![\\s\\S])'
const END = '(?![\\s\\S])'
const UNICODE_SETS = { d: '\\p{Nd}', w: '\\p{L}\\p{N}_', s: '\\p{White_Space}\\x1c-\\x1f' }
const ASCII_SETS = { d: '0-9', w: 'A-Za-z0-9_', s: ' \\t-\\r' }
const CONTROL_CODES: Record<string, number> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 }
const UNSUPPORTED: [RegExp, string][] = [
  [/\(\?>/y, 'atomic groups'],
  [/\(\?\(/y, 'conditional groups'],
  [/\\N\{/y, 'named characters'],
]

function literal(code: number): string {
  return `\\u{${code.toString(16)}}`
}

class Translator {
  private position = 0
  private flags = ''
  private readonly pattern: string

  constructor(pattern: string) {
    this.pattern = pattern
  }

  translate(): RegExp {
    for (let found; (found = this.take(/\(\?([aimsux]+)\)/y));) this.flags += found[1]
    const source = this.sequence()
    if (this.position < this.pattern.length) throw new Error('a closing parenthesis has no opening one')
    return new RegExp(source, this.flags.includes('i') ? 'vi' : 'v')
  }

  private take(expected: RegExp): RegExpExecArray | null {
    expected.lastIndex = this.position
    const found = expected.exec(this.pattern)
    if (found) this.position = expected.lastIndex
    return found
  }

  private sequence(): string {
    let source = ''
    while (this.position < this.pattern.length && this.pattern[this.position] !== ')') source += this.element()
    return source
  }

  private element(): string {
    if (this.take(/\(\?#[^)]*\)/y) || (this.flags.includes('x') && this.take(/[ \t-\r]+|#[^\n]*/y))) return ''
    for (const [syntax, name] of UNSUPPORTED) if (this.take(syntax)) throw new Error(`${name} are not supported`)
    const repeat = this.take(/(?:[*+?]|\{(?:\d+|\d*,\d*)\})([?+]?)/y)
    if (repeat?.[1] === '+') throw new Error('possessive quantifiers are not supported')
    if (repeat) return repeat[0].replace('{,', '{0,')
    const reference = this.take(/\(\?P=(\w+)\)/y)
    if (reference) return `\\k<${reference[1]}>`
    if (this.take(/\(/y)) return this.group()
    if (this.take(/\[/y)) return this.characterClass()
    if (this.take(/\|/y)) return '|'
    if (this.take(/\./y)) return this.flags.includes('s') ? '[\\s\\S]' : '[^\\n]'
    return this.anchor() ?? this.characterSet() ?? this.backReference() ?? this.character()
  }

  private group(): string {
    const outerFlags = this.flags
    const source = this.groupOpening() + this.sequence()
    if (!this.take(/\)/y)) throw new Error('a parenthesis is not closed')
    this.flags = outerFlags
    return `${source})`
  }

  private groupOpening(): string {
    const named = this.take(/\?P(<[\p{L}\p{N}_]+>)/uy)
    if (named) return `(?${named[1]}`
    const scoped = this.take(/\?([aimsux]*)(?:-([imsx]+))?:/y)
    if (scoped) {
      const [, on = '', off = ''] = scoped
      this.flags = (this.flags + on).replace(/./g, (flag) => (off.includes(flag) ? '' : flag))
      return on.includes('i') ? '(?i:' : off.includes('i') ? '(?-i:' : '(?:'
    }
    const lookaround = this.take(/\?<?[=!]/y)
    if (lookaround) return `(${lookaround[0]}`
    if (this.take(/\?[aimsux]+\)/y)) throw new Error('flags for the whole pattern must come first')
    if (this.take(/\?/y)) throw new Error('a group starts with an unknown "(?" form')
    return '('
  }

  private anchor(): string | undefined {
    const multiline = this.flags.includes('m')
    if (this.take(/\^/y)) return multiline ? '(?<![^\\n])' : START
    if (this.take(/\$/y)) return multiline ? '(?![^\\n])' : `(?=\\n?${END})`
    if (this.take(/\\A/y)) return START
    if (this.take(/\\Z/y)) return END
    const word = `[${this.sets().w}]`
    const boundary = `(?<=${word})(?!${word})|(?<!${word})(?=${word})`
    if (this.take(/\\b/y)) return `(?=${boundary})`
    return this.take(/\\B/y) ? `(?!${boundary})` : undefined
  }

  private sets(): typeof ASCII_SETS {
    return this.flags.includes('a') ? ASCII_SETS : UNICODE_SETS
  }

  private characterSet(): string | undefined {
    const letter = this.take(/\\([dws])/iy)?.[1]
    if (!letter) return undefined
    const lower = letter.toLowerCase() as keyof typeof ASCII_SETS
    return `[${letter === lower ? '' : '^'}${this.sets()[lower]}]`
  }

  private backReference(): string | undefined {
    const found = this.take(/\\(?![0-7]{3})[1-9]\d?/y)
    return found ? `(?:${found[0]})` : undefined
  }

  private characterClass(): string {
    let source = this.take(/\^/y) ? '[^' : '['
    do {
      source += this.classMember()
      if (this.take(/-(?!\])/y)) source += `-${this.classMember()}`
    } while (!this.take(/\]/y))
    return `${source}]`
  }

  private classMember(): string {
    if (this.position >= this.pattern.length) throw new Error('a square bracket is not closed')
    return this.characterSet() ?? this.character()
  }

  private character(): string {
    const hexadecimal = this.take(/\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})/y)
    if (hexadecimal) return literal(parseInt(hexadecimal[0].slice(2), 16))
    const octal = this.take(/\\[0-7]{1,3}/y)
    if (octal) return literal(parseInt(octal[0].slice(1), 8))
    const letter = this.take(/\\([a-zA-Z\d])/y)?.[1]
    if (letter && !CONTROL_CODES[letter]) throw new Error(`\\${letter} is not a known escape`)
    if (letter) return literal(CONTROL_CODES[letter]!)
    const plain = this.take(/\\(.)|([^\\])/suy)
    if (!plain) throw new Error('it ends with a backslash')
    return literal((plain[1] ?? plain[2]!).codePointAt(0)!)
  }
}

function execute(regex: RegExp, text: string): RegExpExecArray | null {
  regex.lastIndex = 0
  return regex.exec(text)
}

function inTime<T>(pattern: string, work: () => T): T {
  return withinTime(
    TIME_LIMIT_MS,
    work,
    () => new Refusal('invalid', `The pattern ${pattern} takes too long to match. Avoid nested repeats such as (a+)+.`),
  )
}

/** Compiles a pattern in the syntax of Python's `re`. Throws a `Refusal` if it is invalid or not supported. */
export function compilePythonRegex(pattern: string): PythonRegex {
  try {
    const anywhere = new Translator(pattern).translate()
    const atStart = new RegExp(anywhere, `${anywhere.flags}y`)
    return {
      search: (text) => inTime(pattern, () => execute(anywhere, text)),
      match: (text) => inTime(pattern, () => execute(atStart, text)),
      matching: (texts) => inTime(pattern, () => texts.filter((text) => execute(atStart, text))),
    }
  } catch (error) {
    const reason = messageOf(error).replace(/^Invalid regular expression: .*: /s, '')
    throw new Refusal('invalid', `The pattern ${pattern} is not a usable regular expression: ${reason}.`)
  }
}
