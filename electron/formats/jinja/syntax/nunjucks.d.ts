// The parts of nunjucks that Windlass extends. The package ships no types for them.

declare module 'nunjucks/src/lexer.js' {
  export type Token = { type: string; value: string; lineno: number }
  export type TokenSource = { tags: Record<string, string>; nextToken(): Token | null }
  export type Tokenizer = TokenSource & {
    str: string
    index: number
    lineno: number
    in_code: boolean
    forwardN(count: number): void
  }
  const lexer: { lex(source: string): Tokenizer }
  export default lexer
}

declare module 'nunjucks/src/parser.js' {
  import type { Token, TokenSource } from 'nunjucks/src/lexer.js'
  type Body = import('./tree.ts').Body
  type Expression = import('./tree.ts').Expression

  class Parser {
    constructor(tokens: TokenSource)
    protected breakOnBlocks: string[] | null
    protected nextToken(): Token
    protected peekToken(): Token
    protected skip(type: string): boolean
    protected skipSymbol(name: string): boolean
    protected fail(message: string): never
    protected advanceAfterBlockEnd(name?: string): Token
    protected parseUntilBlocks(...names: string[]): Body
    protected parseWithContext(): boolean | null
    protected parseStatement(): import('./tree.ts').Statement | null
    protected parseIf(): import('./tree.ts').If
    protected parseMacro(): import('./tree.ts').Macro
    protected parseImport(): import('./tree.ts').Import
    protected parseExpression(): Expression
    protected parseOr(): Expression
    parse(): Body
  }
  const parser: { Parser: typeof Parser }
  export default parser
}
