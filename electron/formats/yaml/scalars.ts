import { floatOf, integerOf, type Value } from '../../../shared/value.ts'

// The forms that PyYAML gives a type. They differ from YAML 1.1 itself: `y`, `n` and `1e3` are text.
const NULL = /^(?:~|null|Null|NULL|)$/
const TRUE = /^(?:yes|Yes|YES|true|True|TRUE|on|On|ON)$/
const FALSE = /^(?:no|No|NO|false|False|FALSE|off|Off|OFF)$/
const INTEGER = /^[-+]?(?:0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*(?::[0-5]?\d)*)$/
const FLOAT =
  /^(?:(?:[-+]?\d[\d_]*\.|\.\d)[\d_]*(?:[eE][-+]\d+)?|[-+]?\d[\d_]*(?::[0-5]?\d)+\.[\d_]*|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/
const DATE = /^\d{4}-\d\d-\d\d$/
const TIMESTAMP =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(?:\.(\d*))?(?:[ \t]*(?:(Z)|([-+])(\d\d?)(?::(\d\d))?))?$/
const MAY_BE_TYPED = /^(?:[-+.\d~=<]|[ytonfYTONF][a-zA-Z]{1,4}$|$)/

function splitSign(text: string): [sign: number, digits: string] {
  return [text.startsWith('-') ? -1 : 1, text.replace(/^[-+]|_/g, '')]
}

function integer(text: string): Value | undefined {
  if (!INTEGER.test(text)) return undefined
  const [sign, digits] = splitSign(text)
  if (digits === '0b' || digits === '0x') return undefined
  const parts = /^0\d/.test(digits) ? [`0o${digits}`] : digits.split(':')
  return integerOf(BigInt(sign) * parts.reduce((sum, part) => sum * 60n + BigInt(part), 0n))
}

function float(text: string): Value | undefined {
  const [sign, digits] = splitSign(text.toLowerCase())
  if (digits === '.nan') return floatOf(NaN)
  if (digits === '.inf') return floatOf(sign * Infinity)
  const parts = digits.split(':').reverse()
  const size = parts.reduce((sum, part, place) => sum + Number(part) * 60 ** place, 0)
  return digits === '' || Number.isNaN(size) ? undefined : floatOf(sign * size)
}

function isOnCalendar(moment: string): boolean {
  const time = Date.parse(`${moment}Z`)
  return !Number.isNaN(time) && !moment.startsWith('0000') && new Date(time).toISOString().startsWith(moment)
}

function timestamp(text: string): Value | undefined {
  if (DATE.test(text)) return isOnCalendar(`${text}T00:00:00`) ? { __date: text } : undefined
  const match = TIMESTAMP.exec(text)
  if (!match) return undefined
  const two = (group: number): string => (match[group] ?? '').padStart(2, '0')
  const moment = `${match[1]}-${two(2)}-${two(3)}T${two(4)}:${two(5)}:${two(6)}`
  const microseconds = (match[7] ?? '').padEnd(6, '0').slice(0, 6)
  const offset = `${two(10)}:${two(11)}`
  const zone = match[8] || match[9] ? `${offset === '00:00' ? '+' : match[9]}${offset}` : ''
  return isOnCalendar(moment) ? { __date: moment + (Number(microseconds) ? `.${microseconds}` : '') + zone } : undefined
}

function boolean(text: string): boolean | undefined {
  return TRUE.test(text) ? true : FALSE.test(text) ? false : undefined
}

/** What an unquoted scalar means; undefined where PyYAML gives up, as on `2020-13-45` or `=`. */
export function plainScalar(text: string): Value | undefined {
  if (!MAY_BE_TYPED.test(text)) return text
  if (INTEGER.test(text)) return integer(text)
  if (FLOAT.test(text)) return float(text)
  if (NULL.test(text)) return null
  if (DATE.test(text) || TIMESTAMP.test(text)) return timestamp(text)
  return text === '=' || text === '<<' ? undefined : (boolean(text) ?? text)
}

/** By explicit tag. Each gives undefined for text that does not fit. */
export const STANDARD_TAGS: Record<string, (text: string) => Value | undefined> = {
  '!': plainScalar,
  '!!str': (text) => text,
  '!!null': () => null,
  '!!bool': (text) => boolean(text.toLowerCase()),
  '!!int': integer,
  '!!float': float,
  '!!timestamp': timestamp,
}
