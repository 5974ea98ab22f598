import { fail, unsupported } from '../fault.ts'
import { LIMITS, refuseOver, reserveItems } from '../limits.ts'
import { percentFormat } from './formatting.ts'
import { htmlEscaped, str } from './printing.ts'
import { Text } from './text.ts'
import { asInteger, indexable, isNumber, type PyValue, requireDefined, Sequence, typeOf, wrongType } from './values.ts'

type Operation<T> = (left: T, right: T) => bigint | number

function integerRemainder(left: bigint, right: bigint): bigint {
  return ((left % right) + right) % right
}

function floatRemainder(left: number, right: number): number {
  const remainder = left % right
  if (remainder === 0) return right < 0 ? -0 : 0
  return remainder < 0 === right < 0 ? remainder : remainder + right
}

function floatQuotient(left: number, right: number): number {
  const quotient = Math.round((left - floatRemainder(left, right)) / right)
  return Math.abs(quotient) * Math.sign(left) * Math.sign(right)
}

function floatPower(base: number, exponent: number): number {
  const power = base ** exponent
  return Number.isFinite(power) ? power : fail('The power has no finite real value.')
}

function digitCount(number: bigint): number {
  return String(number < 0n ? -number : number).length
}

function integerPower(base: bigint, exponent: bigint): bigint | number {
  if (exponent < 0n) return floatPower(Number(base), Number(exponent))
  refuseOver(LIMITS.digits, Math.log10(Math.abs(Number(base))) * Number(exponent), 'digits in a number')
  return base ** exponent
}

function integerProduct(left: bigint, right: bigint): bigint {
  refuseOver(LIMITS.digits, digitCount(left * right), 'digits in a number')
  return left * right
}

function integerRatio(left: bigint, right: bigint): number {
  const exact = [left, right].every((number) => Number.isFinite(Number(number)) && BigInt(Number(number)) === number)
  return exact ? Number(left) / Number(right) : unsupported('"/" on integers that a float cannot hold')
}

const NUMERIC: Record<string, [onIntegers: Operation<bigint>, onFloats: Operation<number>]> = {
  '+': [(left, right) => left + right, (left, right) => left + right],
  '-': [(left, right) => left - right, (left, right) => left - right],
  '*': [integerProduct, (left, right) => left * right],
  '/': [integerRatio, (left, right) => left / right],
  '//': [(left, right) => (left - integerRemainder(left, right)) / right, floatQuotient],
  '%': [integerRemainder, floatRemainder],
  '**': [integerPower, floatPower],
}

function concatenated(left: PyValue, right: PyValue): PyValue | undefined {
  if (left instanceof Text && right instanceof Text) {
    return left.markup || right.markup ? Text.join([left, right].map(htmlEscaped)).asMarkup() : Text.join([left, right])
  }
  if (typeOf(left) !== typeOf(right)) return undefined
  return rebuilt(left, (items) => items.concat(indexable(right)!))
}

function repeated(subject: PyValue, times: PyValue): PyValue | undefined {
  const count = Math.max(asInteger(times), 0)
  if (subject instanceof Text) return subject.repeat(count)
  return rebuilt(subject, (items) => {
    reserveItems(items.length * count)
    return Array.from({ length: items.length * count }, (_, index) => items[index % items.length]!)
  })
}

/** A list for a list and a tuple for a tuple. */
function rebuilt(subject: PyValue, build: (items: PyValue[]) => PyValue[]): PyValue | undefined {
  if (typeOf(subject) !== 'list' && typeOf(subject) !== 'tuple') return undefined
  const items = build(indexable(subject)!)
  reserveItems(items.length)
  return Array.isArray(subject) ? items : new Sequence('tuple', items)
}

export function operate(operator: string, left: PyValue, right: PyValue): PyValue {
  if (operator === '~') return Text.join([str(left), str(right)])
  if (operator === '%' && left instanceof Text) return percentFormat(left, right)
  requireDefined(left, right)
  if (isNumber(left) && isNumber(right)) {
    if (['/', '//', '%'].includes(operator) && Number(right) === 0) fail('Division by zero.')
    const [onIntegers, onFloats] = NUMERIC[operator]!
    const floats = typeof left === 'number' || typeof right === 'number'
    return floats ? onFloats(Number(left), Number(right)) : onIntegers(BigInt(left), BigInt(right))
  }
  let result: PyValue | undefined
  if (operator === '+') result = concatenated(left, right)
  if (operator === '*') result = isNumber(left) ? repeated(right, left) : repeated(left, right)
  return result ?? fail(`"${operator}" cannot combine ${typeOf(left)} and ${typeOf(right)}.`)
}

/** An int or float; a bool counts as an int. */
export function asNumber(subject: PyValue): bigint | number {
  if (!isNumber(subject)) wrongType(subject, 'a number')
  return typeof subject === 'boolean' ? BigInt(subject) : subject
}
