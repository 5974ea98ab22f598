import type { Token } from 'nunjucks/src/lexer.js'
import { fail, unsupported } from '../fault.ts'
import { ExpressionParser } from './expression-parser.ts'
import type { JinjaTokenizer } from './tokenizer.ts'
import type {
  Body,
  Expression,
  FilterCall,
  For,
  If,
  Import,
  Macro,
  MacroDefinition,
  Name,
  Statement,
  Target,
} from './tree.ts'

const UNSUPPORTED_TAGS = ['extends', 'block', 'autoescape', 'print']
const TAGS_THAT_NUNJUCKS_PARSES = ['if', 'macro', 'import', 'from']

/** nunjucks's statement parser, without the tags that only nunjucks has and with Jinja's wider forms. */
export class JinjaParser extends ExpressionParser {
  private readonly tokenizer: JinjaTokenizer

  constructor(tokenizer: JinjaTokenizer) {
    super(tokenizer)
    this.tokenizer = tokenizer
  }

  protected override advanceAfterBlockEnd(name?: string): Token {
    const tag = name ?? this.parseName().value
    if (['if', 'elif', 'else', 'for'].includes(tag)) this.accept(':')
    return super.advanceAfterBlockEnd(tag)
  }

  protected override parseUntilBlocks(...names: string[]): Body {
    const { lineno } = this.tokenizer
    const body = super.parseUntilBlocks(...names.filter((name) => name !== 'elseif'))
    if (!this.peekToken()) fail(`The block that opens on line ${lineno + 1} has no ${names.at(-1)}.`)
    return body
  }

  private parseBody(opening: string, closing = `end${opening}`): Body {
    this.advanceAfterBlockEnd(opening)
    const body = this.parseUntilBlocks(closing)
    this.advanceAfterBlockEnd()
    return body
  }

  protected override parseStatement(): Statement | null {
    const { value: tag, lineno } = this.peekToken()
    if (this.at(...TAGS_THAT_NUNJUCKS_PARSES, ...(this.breakOnBlocks ?? []))) return super.parseStatement()
    if (UNSUPPORTED_TAGS.includes(tag)) unsupported(`the ${tag} tag`)
    switch (this.nextToken().value) {
      case 'for':
        return this.parseFor(lineno)
      case 'set':
        return this.parseSet(lineno)
      case 'with':
        return this.parseWith(lineno)
      case 'call':
        return this.parseCall(lineno)
      case 'include':
        return this.parseInclude(lineno)
      case 'raw':
        return this.parseRaw(lineno)
      case 'filter':
        return { typename: 'Capture', lineno, filters: this.parseFilterChain(), body: this.parseBody('filter') }
      default:
        fail(`The tag "${tag}" is unknown or out of place.`)
    }
  }

  protected override parseIf(): If {
    return this.conditionally(() => super.parseIf())
  }

  protected override parseMacro(): Macro {
    return this.parseDefinition(() => super.parseMacro())
  }

  /** nunjucks calls this only where a name is due. */
  protected parsePrimary(): Name {
    return this.parseName()
  }

  protected override parseImport(): Import {
    const node = super.parseImport()
    return node.target.typename === 'Symbol' ? node : fail('An import needs a plain name after "as".')
  }

  private parseDefinition<T extends Omit<MacroDefinition, 'reads'>>(parse: () => T): T & MacroDefinition {
    const namesBefore = this.namesRead.length
    const definition = parse()
    const { positional, spread, spreadNamed } = definition.args
    if (spread || spreadNamed || positional.some(({ typename }) => typename !== 'Symbol')) {
      fail('The parameters of a macro need plain names.')
    }
    return Object.assign(definition, { reads: new Set(this.namesRead.slice(namesBefore)) })
  }

  private parseTarget(): Target {
    return this.parseTuple((): Target => {
      if (this.accept('(')) {
        const inner = this.parseTarget()
        this.require(')')
        return inner
      }
      const target = this.parseAtom()
      if (target.typename !== 'Symbol') fail('Only a name can be assigned to.')
      return this.accept('.') ? { typename: 'Attribute', target, name: this.parseName().value } : target
    })
  }

  private parseFor(lineno: number): For {
    const target = this.parseTarget()
    this.require('in')
    const source = this.parseTuple(() => this.parseOr())
    const filter = this.accept('if') ? this.parseExpression() : undefined
    const recursive = this.skipSymbol('recursive')
    this.advanceAfterBlockEnd('for')
    const body = this.parseUntilBlocks('else', 'endfor')
    const loop: For = { typename: 'For', lineno, target, source, filter, recursive, body }
    if (this.accept('else')) return { ...loop, else_: this.parseBody('else', 'endfor') }
    this.advanceAfterBlockEnd()
    return loop
  }

  private parseSet(lineno: number): Statement {
    const target = this.parseTarget()
    if (!this.accept('=')) {
      const filters = this.accept('|') ? this.parseFilterChain() : []
      return { typename: 'Capture', lineno, target, filters, body: this.parseBody('set') }
    }
    const value = this.parseTuple(() => this.parseExpression())
    this.advanceAfterBlockEnd('set')
    return { typename: 'Set', lineno, target, value }
  }

  private parseFilterChain(): FilterCall[] {
    const filters = [this.parseFilterCall()]
    while (this.accept('|')) filters.push(this.parseFilterCall())
    return filters
  }

  private parseWith(lineno: number): Statement {
    const bindings: [Target, Expression][] = []
    while (this.peekToken().type !== 'block-end') {
      if (bindings.length > 0) this.require(',')
      const target = this.parseTarget()
      this.require('=')
      bindings.push([target, this.parseExpression()])
    }
    return { typename: 'With', lineno, bindings, body: this.parseBody('with') }
  }

  private parseCall(lineno: number): Statement {
    const args = this.parseOptionalSignature()
    const call = this.parseExpression()
    if (call.typename !== 'FunCall') fail('The call tag needs a macro call.')
    const name = { typename: 'Symbol', value: 'caller' } as const
    const caller = this.parseDefinition(() => ({ name, args, body: this.parseBody('call') }))
    return { typename: 'Caller', lineno, call, caller }
  }

  private parseInclude(lineno: number): Statement {
    const template = this.parseExpression()
    const ignoreMissing = this.skipSymbol('ignore')
    if (ignoreMissing) this.require('missing')
    const withContext = this.parseWithContext() ?? true
    this.advanceAfterBlockEnd('include')
    return { typename: 'Include', lineno, template, ignoreMissing, withContext }
  }

  private parseRaw(lineno: number): Statement {
    const trimmed = this.at('-%}')
    if (!this.skip('block-end')) this.require('%}')
    const text = this.tokenizer.rawText()
    this.advanceAfterBlockEnd()
    const value = trimmed ? text.trimStart() : text
    return { typename: 'Output', lineno, children: [{ typename: 'TemplateData', value }] }
  }
}
