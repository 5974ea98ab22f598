import type { Condition } from '../../../../shared/restrictions.ts'
import type { Value } from '../../../../shared/value.ts'

const TOKEN = /'[^']*'|"[^"]*"|[=!]=|[()]|[^\s()=!'"]+|\S/g
const MOST_TOKENS = 1000
const WORDS = new Map<string, Value>([
  ['true', true],
  ['false', false],
  ['null', null],
  ['none', null],
])

function operandOf(token: string, plugin: string): Condition | undefined {
  if (/^(['"]).*\1$/s.test(token)) return { type: 'literal', value: token.slice(1, -1) }
  if (/^-?\d+(\.\d+)?$/.test(token)) return { type: 'literal', value: Number(token) }
  const word = WORDS.get(token.toLowerCase())
  if (word !== undefined) return { type: 'literal', value: word }
  const [, owner, name] = /^settings:([\w-]+)\.([\w-]+)\.value\??$/.exec(token) ?? []
  if (owner === plugin && name) return { type: 'setting', name }
  return /^\w*:[\w.-]+\??$/.test(token) ? { type: 'unknown' } : undefined
}

/** Fuel's expression language, in which `plugin` names the owner of the form. Undefined if the text is malformed. */
export function parseCondition(text: string, plugin: string): Condition | undefined {
  const tokens = [...(text.match(TOKEN) ?? [])]
  const take = <Token extends string>(...wanted: Token[]): Token | undefined =>
    wanted.includes(tokens[0] as Token) ? (tokens.shift() as Token) : undefined

  function joined(
    next: () => Condition | undefined,
    ...operators: ('and' | 'or' | '==' | '!=' | 'in')[]
  ): Condition | undefined {
    let left = next()
    for (let type = take(...operators); left && type; type = take(...operators)) {
      const right = next()
      left = right && { type, left, right }
    }
    return left
  }
  function operand(): Condition | undefined {
    if (!take('(')) return operandOf(tokens.shift() ?? '', plugin)
    const inner = alternatives()
    return take(')') && inner
  }
  function negation(): Condition | undefined {
    if (!take('not')) return joined(operand, '==', '!=', 'in')
    const inner = negation()
    return inner && { type: 'not', operand: inner }
  }
  const alternatives = (): Condition | undefined => joined(() => joined(negation, 'and'), 'or')

  const condition = tokens.length <= MOST_TOKENS ? alternatives() : undefined
  return tokens.length === 0 ? condition : undefined
}
