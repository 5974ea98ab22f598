import { fail, unsupported } from '../fault.ts'
import { LIMITS, refuseOver } from '../limits.ts'
import { asNumber, operate } from '../python/arithmetic.ts'
import { fixed, wholePart } from '../python/formatting.ts'
import { type Builtins, takes } from '../python/signature.ts'
import { stripped } from '../python/strings.ts'
import { Text } from '../python/text.ts'
import { asInteger, asText, isNumber, type PyValue, requireDefined } from '../python/values.ts'

const FLOAT = /^[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|inf|infinity|nan)$/
const PREFIXES: Record<number, RegExp> = { 2: /^0b_?/, 8: /^0o_?/, 16: /^0x_?/ }

function numeral(subject: Text): string {
  if (/(?![0-9])\p{Nd}/u.test(subject.text)) unsupported('digits other than 0 to 9')
  return stripped(subject, null, 'both').text.toLowerCase()
}

function floatFrom(subject: PyValue): number | undefined {
  requireDefined(subject)
  if (!(subject instanceof Text)) return isNumber(subject) ? Number(subject) : undefined
  const text = numeral(subject).replace(/(?<=\d)_(?=\d)/g, '')
  return FLOAT.test(text) ? Number(text.replace(/inf.*/, 'Infinity')) : undefined
}

function parsedInteger(subject: Text, base: number): bigint | undefined {
  if (base < 2 || base > 36) unsupported(`integers in base ${base}`)
  const [, sign, unsigned = ''] = /^([-+]?)(.*)$/s.exec(numeral(subject))!
  const text = unsigned.replace(PREFIXES[base] ?? /^/, '')
  if (!/^[\da-z]+(?:_[\da-z]+)*$/.test(text)) return undefined
  const digits = Array.from(text.replaceAll('_', ''), (digit) => parseInt(digit, base))
  if (digits.some(Number.isNaN)) return undefined
  refuseOver(LIMITS.digits, digits.length, 'digits in a number')
  return digits.reduce((total, digit) => total * BigInt(base) + BigInt(digit), 0n) * (sign === '-' ? -1n : 1n)
}

function toInteger(subject: PyValue, fallback: PyValue = 0n, base: PyValue = 10n): PyValue {
  if (typeof subject === 'bigint') return subject
  const parsed = subject instanceof Text ? parsedInteger(subject, asInteger(base)) : undefined
  if (parsed !== undefined) return parsed
  const float = floatFrom(subject) ?? NaN
  return Number.isNaN(float) ? fallback : wholePart(float)
}

function rounded(subject: PyValue, precision: PyValue = 0n, method: PyValue = Text.of('common')): PyValue {
  const [number, decimals, direction] = [asNumber(subject), asInteger(precision), asText(method).text]
  if (direction === 'ceil' || direction === 'floor') {
    const scale = operate('**', 10n, precision)
    const scaled = asNumber(operate('*', number, scale))
    return operate('/', typeof scaled === 'bigint' ? scaled : wholePart(Math[direction](scaled)), scale)
  }
  if (direction !== 'common') fail('The rounding method is common, ceil or floor.')
  if (decimals < 0) unsupported('rounding to a negative precision')
  return typeof number === 'bigint' ? number : Math.sign(number) * Number(fixed(number, decimals))
}

export const NUMBER_FILTERS: Builtins = {
  int: takes('default? base?', toInteger),
  float: takes('default?', (subject, fallback = 0) => floatFrom(subject) ?? fallback),
  round: takes('precision? method?', rounded),
  abs: takes('', (subject) => {
    const number = asNumber(subject)
    return typeof number === 'number' ? Math.abs(number) : number < 0n ? -number : number
  }),
}
