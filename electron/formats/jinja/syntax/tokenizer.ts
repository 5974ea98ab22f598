import lexer, { type Token, type Tokenizer } from 'nunjucks/src/lexer.js'
import { fail } from '../fault.ts'

const DIGITS = String.raw`\d+(?:_\d+)*`
const CODE_TOKENS: [type: string, syntax: RegExp][] = [
  ['whitespace', /\s+/y],
  ['string', /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/sy],
  ['float', new RegExp(String.raw`(?<!\.)${DIGITS}(?:(?:\.${DIGITS})?e[+-]?${DIGITS}|\.${DIGITS})`, 'iy')],
  ['int', /0b(?:_?[01])+|0o(?:_?[0-7])+|0x(?:_?[\da-f])+|[1-9](?:_?\d)*|0(?:_?0)*/iy],
  ['symbol', /[\p{ID_Start}_]\p{ID_Continue}*/uy],
]

/**
 * nunjucks's tokenizer reads tags and operators. This one steps in where Jinja differs: literals, names,
 * `}}` inside a dictionary, `+` in a tag, raw blocks, and the marks of comments.
 */
export class JinjaTokenizer {
  readonly tags: Tokenizer['tags']
  private readonly base: Tokenizer
  private openBraces = 0
  /** The line, from 0, on which the latest token starts. */
  lineno = 0

  constructor(source: string) {
    this.base = lexer.lex(source.replace(/\r\n?/g, '\n').replace(/\n$/, ''))
    this.tags = this.base.tags
  }

  nextToken(): Token | null {
    this.lineno = this.base.lineno
    return this.base.in_code ? this.codeToken() : this.textToken()
  }

  private take(type: string, syntax: RegExp): Token | undefined {
    syntax.lastIndex = this.base.index
    const value = syntax.exec(this.base.str)?.[0]
    if (value === undefined) return undefined
    this.base.forwardN(value.length)
    return { type, value, lineno: this.lineno }
  }

  private textToken(): Token | null {
    const text = this.take('data', /(?!\{[{%#]).+?(?=\{[{%#]|$)/sy)
    if (text) return text
    const comment = this.take('comment', /\{#.*?#\}/sy)
    if (comment) return comment
    if (this.take('comment', /\{#/y)) fail('A comment has no closing "#}".')
    const token = this.base.nextToken()
    if (this.base.in_code && !token?.value.endsWith('-')) this.take('operator', /\+/y)
    return token
  }

  /** The text up to the next `endraw` tag, with the tag's `{%` consumed. */
  rawText(): string {
    const text = this.take('data', /.*?(?=\{%[-+]?\s*endraw\s*[-+]?%\})/sy) ?? fail('The raw block has no endraw.')
    return this.textToken()?.value.endsWith('-') ? text.value.trimEnd() : text.value
  }

  private codeToken(): Token {
    for (const [type, syntax] of CODE_TOKENS) {
      const token = this.take(type, syntax)
      if (token) return token
    }
    if (this.take('string', /["']/y)) fail('A string has no closing quote.')
    this.take('operator', /\+(?=%\})/y)
    const token = (this.openBraces > 0 && this.take('right-curly', /\}/y)) || this.base.nextToken()
    if (!token) fail('The file ends inside a tag.')
    if (token.type === 'symbol') fail(`Unexpected "${token.value}".`)
    if (token.type === 'left-curly') this.openBraces++
    if (token.type === 'right-curly') this.openBraces--
    return token
  }
}
