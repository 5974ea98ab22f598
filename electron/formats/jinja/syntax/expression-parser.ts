import nunjucks from 'nunjucks/src/parser.js'
import { fail, unsupported } from '../fault.ts'
import { unescaped } from '../python/escapes.ts'
import type { Arguments, Compare, Expression, FilterCall, Name } from './tree.ts'

const CONSTANTS = new Map(
  Object.entries({ true: true, True: true, false: false, False: false, none: null, None: null }),
)
const COMPARISONS = ['==', '!=', '<', '<=', '>', '>=', 'in']
const OPERATORS_LOOSEST_FIRST = [['+', '-'], ['~'], ['*', '/', '//', '%'], ['**']]

export type LibraryUse = { kind: 'filter' | 'test'; name: string; lineno: number }

/** nunjucks's parser with Jinja's precedence, literals, tuples, slices and tests. */
export class ExpressionParser extends nunjucks.Parser {
  /** Filters and tests outside any condition, which Jinja requires to exist before it renders. */
  readonly libraryUses: LibraryUse[] = []
  protected readonly namesRead: string[] = []

  protected override fail(message: string): never {
    const reason = message.replace(/^\w+[A-Z]\w+: /, '')
    fail(`${reason.charAt(0).toUpperCase()}${reason.slice(1)}.`)
  }

  protected at(...values: string[]): boolean {
    return values.includes(this.peekToken().value)
  }

  protected accept(...values: string[]): string | undefined {
    return this.at(...values) ? this.nextToken().value : undefined
  }

  protected require(value: string): void {
    if (!this.accept(value)) fail(`Expected "${value}" but found "${this.peekToken().value}".`)
  }

  protected parseName(): Name {
    const { type, value } = this.nextToken()
    return type === 'symbol' ? { typename: 'Symbol', value } : fail(`Expected a name but found "${value}".`)
  }

  protected conditionally<T>(parse: () => T, usesBefore = this.libraryUses.length): T {
    const node = parse()
    this.libraryUses.length = usesBefore
    return node
  }

  protected override parseExpression(): Expression {
    const usesBefore = this.libraryUses.length
    let node = this.parseOr()
    while (this.accept('if')) node = this.conditionally(() => this.parseCondition(node), usesBefore)
    return node
  }

  private parseCondition(body: Expression): Expression {
    const cond = this.parseOr()
    return { typename: 'InlineIf', body, cond, else_: this.accept('else') ? this.parseExpression() : undefined }
  }

  /** One item, or a tuple if a comma follows it. */
  protected parseTuple<T>(parseItem: () => T): T | { typename: 'Tuple'; children: T[] } {
    const first = parseItem()
    if (!this.at(',')) return first
    const children = [first]
    while (this.accept(',') && !this.at(')', '%}', '-%}', '=', 'in')) children.push(parseItem())
    return { typename: 'Tuple', children }
  }

  private parseList<T>(closing: string, parseItem: () => T): T[] {
    const items: T[] = []
    while (!this.accept(closing)) {
      items.push(parseItem())
      if (!this.at(closing) && !this.accept(',')) this.require(closing)
    }
    return items
  }

  /** nunjucks calls this for whatever binds tighter than `not`. */
  protected parseIn(): Expression {
    const node: Compare = { typename: 'Compare', first: this.parseOperation(0), rest: [] }
    for (let operator; (operator = this.accept(...COMPARISONS, 'not'));) {
      if (operator === 'not') this.require('in')
      node.rest.push([operator === 'not' ? 'not in' : operator, this.parseOperation(0)])
    }
    return node.rest.length > 0 ? node : node.first
  }

  private parseOperation(level: number): Expression {
    const operators = OPERATORS_LOOSEST_FIRST[level]
    if (!operators) return this.parseFilters(this.parseSigned())
    let left = this.parseOperation(level + 1)
    for (let operator; (operator = this.accept(...operators));) {
      const right = this.parseOperation(level + 1)
      // Jinja2 gives the sign to the base or to the power, depending on what its optimiser can fold.
      if (operator === '**' && left.typename === 'Neg' && right.typename !== 'Literal') {
        unsupported('a negated base with a computed exponent')
      }
      left = { typename: 'BinOp', operator, left, right }
    }
    return left
  }

  private parseSigned(): Expression {
    const sign = this.accept('-', '+')
    return sign ? { typename: sign === '-' ? 'Neg' : 'Pos', target: this.parseSigned() } : this.parseOperand()
  }

  private parseOperand(): Expression {
    let node = this.parseAtom()
    while (this.at('.', '[', '(')) {
      if (this.accept('.')) node = this.parseAttribute(node)
      else if (this.accept('[')) node = this.parseSubscript(node)
      else node = { typename: 'FunCall', callee: node, args: this.parseSignature() }
    }
    return node
  }

  protected parseAtom(): Expression {
    const { type, value } = this.nextToken()
    switch (type) {
      case 'symbol':
        if (CONSTANTS.has(value)) return { typename: 'Literal', value: CONSTANTS.get(value) ?? null }
        this.namesRead.push(value)
        return { typename: 'Symbol', value }
      case 'string':
        return { typename: 'Literal', value: this.parseStrings(value) }
      case 'int':
      case 'float':
        return { typename: 'Literal', value: (type === 'int' ? BigInt : Number)(value.replaceAll('_', '')) }
      case 'left-paren':
        return this.parseGroup()
      case 'left-bracket':
        return { typename: 'Array', children: this.parseList(']', () => this.parseExpression()) }
      case 'left-curly':
        return { typename: 'Dict', pairs: this.parseList('}', () => this.parsePair()) }
      default:
        fail(`Expected an expression but found "${value}".`)
    }
  }

  private parseStrings(first: string): string {
    const literals = [first]
    while (this.peekToken().type === 'string') literals.push(this.nextToken().value)
    if (
      literals.some((literal) =>
        /(?<!\\)(?:\\\\)*\\(?:N|x(?!\p{AHex}{2})|u(?!\p{AHex}{4})|U(?!\p{AHex}{8})|\P{ASCII})/u.test(literal),
      )
    ) {
      fail('A string holds an incomplete or unsupported escape. Write a backslash as \\\\.')
    }
    return literals.map((literal) => unescaped(literal.slice(1, -1))).join('')
  }

  private parseGroup(): Expression {
    if (this.accept(')')) return { typename: 'Tuple', children: [] }
    const node = this.parseTuple(() => this.parseExpression())
    this.require(')')
    return node
  }

  private parsePair(): [Expression, Expression] {
    const key = this.parseExpression()
    this.require(':')
    return [key, this.parseExpression()]
  }

  private parseAttribute(target: Expression): Expression {
    if (this.peekToken().type === 'int') return { typename: 'LookupVal', target, key: this.parseAtom() }
    return { typename: 'Attribute', target, name: this.parseName().value }
  }

  private parseSubscript(target: Expression): Expression {
    const bounds: (Expression | undefined)[] = []
    do bounds.push(this.at(':', ']') ? undefined : this.parseExpression())
    while (bounds.length < 3 && this.accept(':'))
    this.require(']')
    if (bounds.length > 1) return { typename: 'Slice', target, bounds }
    return { typename: 'LookupVal', target, key: bounds[0] ?? fail('The square brackets hold no index.') }
  }

  protected parseSignature(): Arguments {
    const args: Arguments = { positional: [], named: [] }
    this.require('(')
    this.parseList(')', () => this.parseArgument(args))
    return args
  }

  protected parseOptionalSignature(): Arguments {
    return this.at('(') ? this.parseSignature() : { positional: [], named: [] }
  }

  private parseArgument(args: Arguments): void {
    const star = this.accept('*', '**')
    const value = this.parseExpression()
    if (args.spreadNamed) fail('No argument can follow one with "**".')
    if (star === '**') args.spreadNamed = value
    else if (star && !args.spread) args.spread = value
    else if (value.typename === 'Symbol' && this.accept('=')) args.named.push([value.value, this.parseExpression()])
    else if (args.named.length > 0 || args.spread) fail('An argument without a name follows a named one.')
    else args.positional.push(value)
  }

  private parseFilters(operand: Expression): Expression {
    let target = operand
    while (this.at('|', 'is')) {
      target = this.accept('|') ? { typename: 'Filter', target, ...this.parseFilterCall() } : this.parseTest(target)
    }
    return target
  }

  private parseLibraryName(kind: LibraryUse['kind']): string {
    const { lineno } = this.peekToken()
    let name = this.parseName().value
    while (this.accept('.')) name += `.${this.parseName().value}`
    this.libraryUses.push({ kind, name, lineno })
    return name
  }

  protected parseFilterCall(): FilterCall {
    return { name: this.parseLibraryName('filter'), args: this.parseOptionalSignature() }
  }

  private parseTest(target: Expression): Expression {
    this.require('is')
    const negated = this.accept('not')
    const name = this.parseLibraryName('test')
    const startsArgument = ['symbol', 'string', 'int', 'float'].includes(this.peekToken().type) || this.at('[', '{')
    const bare = startsArgument && !this.at('else', 'or', 'and')
    const args = bare ? { positional: [this.parseOperand()], named: [] } : this.parseOptionalSignature()
    const test: Expression = { typename: 'Is', target, name, args }
    return negated ? { typename: 'Not', target: test } : test
  }
}
