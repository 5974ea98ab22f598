import { fail } from '../fault.ts'
import { padded } from './formatting.ts'
import { type Match, Text } from './text.ts'
import { asInteger, asText, type PyValue } from './values.ts'

export const SPACE = String.raw`\p{White_Space}\x1c-\x1f`
export const LINE_BREAK = new RegExp(String.raw`\r\n|[\n-\r\x1c-\x1e\x85\u2028\u2029]`, 'g')

function literally(text: string): string {
  return Array.from(text, (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`).join('')
}

export function occurrences(needle: PyValue): RegExp {
  return new RegExp(literally(asText(needle).text), 'gu')
}

/** A count in which a negative number means all. */
function limitOf(count: PyValue): number {
  return asInteger(count) < 0 ? Infinity : asInteger(count)
}

export function upper(subject: Text): Text {
  return subject.map((text) => text.toUpperCase())
}

export function lower(subject: Text): Text {
  return subject.map((text) => text.toLowerCase())
}

/** The first character as `first` writes it, and the others in lower case. */
export function withInitial(subject: Text, first: (initial: Text) => Text): Text {
  const end = /^./su.exec(subject.text)?.[0].length
  if (end === undefined) return subject
  const rest = end < subject.text.length ? lower(subject.slice(end)) : ''
  return Text.join([first(subject.slice(0, end)), rest]).asMarkup(subject.markup)
}

export function capitalized(subject: Text): Text {
  // The capital of a letter such as "ß" is two letters, of which a title keeps one in upper case.
  return withInitial(subject, (initial) => withInitial(upper(initial), (letter) => letter))
}

export function stripped(subject: Text, characters: PyValue, sides: 'left' | 'right' | 'both'): Text {
  const set = characters === null ? SPACE : literally(asText(characters).text)
  const { text } = subject
  const start = sides === 'right' ? 0 : new RegExp(`^[${set}]*`, 'u').exec(text)![0].length
  const end = sides === 'left' ? text.length : text.search(new RegExp(`(?<![${set}])[${set}]*$`, 'u'))
  return subject.slice(start, Math.max(start, end))
}

export function replaced(subject: Text, old: PyValue, replacement: PyValue, count: PyValue): Text {
  const text = asText(replacement)
  return subject.replace(occurrences(old), () => text, limitOf(count))
}

export function split(subject: Text, separator: PyValue, count: PyValue, from: 'left' | 'right'): Text[] {
  if (separator instanceof Text && separator.text === '') fail('The separator is empty.')
  const limit = limitOf(count)
  if (separator !== null) {
    const matches: IteratorObject<Match> =
      from === 'left' ? subject.text.matchAll(occurrences(separator)) : fromTheRight(subject, separator)
    return subject.around([...matches.take(limit)].sort((left, right) => left.index - right.index))
  }
  const words = stripped(subject, null, from)
  const spaces = [...words.text.matchAll(new RegExp(`[${SPACE}]+`, 'gu'))]
  const used = from === 'left' ? spaces.slice(0, limit) : spaces.slice(Math.max(spaces.length - limit, 0))
  return words.around(used).filter(({ text }) => text !== '')
}

function* fromTheRight({ text }: Text, separator: PyValue): Generator<Match> {
  const needle = asText(separator).text
  for (let index = text.length; index >= needle.length;) {
    index = text.lastIndexOf(needle, index - needle.length)
    if (index >= 0) yield { 0: needle, index }
  }
}

export function centered(subject: Text, width: PyValue, fill?: Text): Text {
  const [total, missing] = [asInteger(width), asInteger(width) - subject.length]
  const before = Math.floor(missing / 2) + (missing & total & 1)
  return padded(padded(subject, subject.length + before, '>', fill), total, '<', fill).asMarkup(subject.markup)
}
