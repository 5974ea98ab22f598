import { fail, unsupported } from '../fault.ts'
import { reserveCharacters } from '../limits.ts'
import { repr, str } from './printing.ts'
import { ORIGIN, Text } from './text.ts'
import { asDict, type Call, Dict, isNumber, type PyValue, Sequence, Undefined, wrongType } from './values.ts'

const RADIXES: Record<string, number> = { d: 10, i: 10, u: 10, x: 16, X: 16, o: 8, b: 2 }
const MOST_DECIMALS = 100
const PERCENT_FIELD = /%(?:\(([^)]*)\))?([-+ 0]*)(\d*)(?:\.(\d*))?(.?)/gs
const BRACE_FIELD = /\{\{|\}\}|\{([^{}!:]*)(?:!([rs]))?(?::([^{}]*))?\}|[{}]/g
const FORMAT_SPEC = /^(?:(.)?([<>^=]))?([-+ ])?(0)?(\d*)([,_])?(?:\.(\d+))?([sdxXobf%]?)$/su

/** The size of a float with so many decimals. An exact tie goes to the even digit, where JavaScript goes up. */
export function fixed(number: number, decimals: number): string {
  const size = Math.abs(number)
  if (!Number.isFinite(size) || size >= 1e21 || decimals > 50) unsupported('formatting a float of this size')
  const exact = size.toFixed(MOST_DECIMALS)
  const cut = exact.indexOf('.') + 1 + decimals
  const kept = exact.slice(0, cut).replace(/\.$/, '')
  return /^50*$/.test(exact.slice(cut)) && /[02468]$/.test(kept) ? kept : size.toFixed(decimals)
}

export function padded(subject: Text, width: number, align: string, fill = Text.of(' ')): Text {
  const missing = Math.max(width - subject.length, 0)
  if (missing === 0) return subject
  const before = align === '<' ? 0 : align === '^' ? Math.floor(missing / 2) : missing
  return Text.join([fill.repeat(before), subject, fill.repeat(missing - before)])
}

function truncated(subject: Text, precision: string | undefined): Text {
  return precision === undefined ? subject : Text.join(subject.characters().slice(0, Number(precision)))
}

function digitsOf(subject: PyValue, type: string, precision: string | undefined): string {
  if (!isNumber(subject)) wrongType(subject, 'a number')
  if (type === 'f') return fixed(Number(subject), Number(precision ?? 6))
  if (type === '%') return `${fixed(Number(subject) * 100, Number(precision ?? 6))}%`
  if (typeof subject === 'number') wrongType(subject, 'an integer')
  reserveCharacters(Number(precision ?? 0))
  const digits = BigInt(subject)
    .toString(RADIXES[type])
    .replace('-', '')
    .padStart(Number(precision ?? 0), '0')
  return type === 'X' ? digits.toUpperCase() : digits
}

function paddedNumber(subject: PyValue, digits: string, plus: string, width: number, align: string, fill?: Text): Text {
  const sign = Number(subject) < 0 || Object.is(subject, -0) ? '-' : plus
  if (align === '=') return Text.join([sign, padded(Text.of(digits), width - sign.length, '>', fill)])
  return padded(Text.of(sign + digits), width, align, fill)
}

/** A format that came from the context chooses signs and padding, so all of its result is data. */
function formatted(format: Text, fields: RegExp, fill: (found: RegExpExecArray) => Text): Text {
  if (format.markup) unsupported('formatting the result of tojson, safe or escape')
  return format.replace(fields, (piece, found) =>
    piece.hasData ? Text.of(fill(found).text, ORIGIN.data) : fill(found),
  )
}

function percentField(subject: PyValue, [field, , flags = '', width, precision, type = '']: RegExpExecArray): Text {
  const align = flags.includes('-') ? '<' : '>'
  if (type === 's' || type === 'r') {
    return padded(truncated(type === 's' ? str(subject) : repr(subject), precision), Number(width), align)
  }
  if (!/^[diuxXof]$/.test(type)) unsupported(`the format "${field}"`)
  const number = typeof subject === 'number' && RADIXES[type] === 10 ? wholePart(subject) : subject
  const plus = flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : ''
  const zeros = flags.includes('0') && align === '>'
  const digits = digitsOf(number, type, precision)
  return paddedNumber(number, digits, plus, Number(width), zeros ? '=' : align, Text.of(zeros ? '0' : ' '))
}

export function wholePart(number: number): bigint {
  return Number.isFinite(number) ? BigInt(Math.trunc(number)) : fail('Infinity and NaN have no integer value.')
}

/** Python's `format % values`. */
export function percentFormat(format: Text, values: PyValue): Text {
  const waiting = values instanceof Sequence && values.type === 'tuple' ? [...values.items] : [values]
  const result = formatted(format, PERCENT_FIELD, (found) => {
    if (found[0] === '%%') return Text.of('%')
    const key = found[1]
    const subject = key === undefined ? waiting[0] : asDict(values).get(Text.of(key))
    waiting.shift()
    return subject === undefined ? fail(`The format has no value for "${found[0]}".`) : percentField(subject, found)
  })
  const mayGoUnused = values instanceof Dict || Array.isArray(values) || values instanceof Undefined
  return waiting.length > 0 && !mayGoUnused ? fail('The format has fewer fields than values.') : result
}

function braceField(subject: PyValue, spec: string): Text {
  if (spec === '') return str(subject)
  const [, filler, align, sign, zero, width, grouping, precision, type = ''] =
    FORMAT_SPEC.exec(spec) ?? unsupported(`the format "${spec}"`)
  const fill = Text.of(filler ?? zero ?? ' ')
  if (subject instanceof Text && /^s?$/.test(type) && !sign && !grouping && align !== '=') {
    return padded(truncated(subject, precision), Number(width), align ?? '<', fill)
  }
  const fractional = /^[f%]$/.test(type)
  const plainFloat = typeof subject === 'number' && type === ''
  if (
    type === 's' ||
    (precision && !fractional) ||
    (grouping && (fill.text === '0' || /[xXob]/.test(type) || plainFloat))
  ) {
    unsupported(`the format "${spec}" for this value`)
  }
  const digits = plainFloat ? repr(Math.abs(subject)).text : digitsOf(subject, type || 'd', precision)
  const grouped = digits.replace(/^\d+/, (whole) => whole.replace(/\B(?=(?:\d{3})+$)/g, grouping ?? ''))
  return paddedNumber(
    subject,
    grouped,
    sign === '-' ? '' : (sign ?? ''),
    Number(width),
    align ?? (zero ? '=' : '>'),
    fill,
  )
}

/** Python's `str.format`. */
export function braceFormat(format: Text, { positional, named }: Call): Text {
  let [automatic, numbered] = [0, false]
  return formatted(format, BRACE_FIELD, ([field, name, conversion, spec = '']) => {
    if (field === '{{' || field === '}}') return Text.of(field.charAt(0))
    if (name === undefined || /[.[]/.test(name)) unsupported(`the format field "${field}"`)
    const index = name === '' ? automatic++ : /^\d+$/.test(name) ? Number(name) : undefined
    numbered ||= name !== '' && index !== undefined
    if (numbered && automatic > 0) fail('The format mixes numbered and unnumbered fields.')
    const subject = index === undefined ? named.get(name) : positional[index]
    if (subject === undefined) fail(`The format has no value for "${field}".`)
    return braceField(conversion === 'r' ? repr(subject) : conversion ? str(subject) : subject, spec)
  })
}
