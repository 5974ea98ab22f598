import { floatText } from '../../../../shared/value.ts'
import { fail } from '../fault.ts'
import { sorted } from './comparison.ts'
import { jsonEscaped, pythonEscaped } from './escapes.ts'
import { holdsData, ORIGIN, Text } from './text.ts'
import { Dict, indexable, isNumber, type PyValue, Sequence, typeOf, Undefined, wrongType } from './values.ts'

const HTML_ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', "'": '&#39;', '"': '&#34;' }
const PRINTING_REMEDIES: Record<string, string> = {
  generator: ' Add "| list".',
  range: ' Add "| list".',
  function: ' Call it, or write a key of that name in square brackets.',
}

function literal(subject: Text, quote: Text | string, escape: (text: string) => string): Text {
  const mixed = holdsData(subject.origins)
  const inside = subject.map(escape, (origin) => {
    if (!mixed) return ORIGIN.template
    return holdsData(origin) ? ORIGIN.escapedData : ORIGIN.escapedTemplate
  })
  return Text.join([quote, inside.text === '' ? '' : inside, quote])
}

function textRepr(subject: Text): Text {
  const quote = subject.text.includes("'") && !subject.text.includes('"') ? '"' : "'"
  const origin = quote === '"' && holdsData(subject.origins) ? ORIGIN.chosenQuote : ORIGIN.template
  const written = literal(subject, Text.of(quote, origin), (text) => pythonEscaped(text, quote))
  return subject.markup ? Text.join(['Markup(', written, ')']) : written
}

function enclosed(opening: string, items: Text[], closing: string): Text {
  return Text.join([opening, Text.join(items, ', '), closing])
}

export function repr(subject: PyValue): Text {
  if (subject instanceof Text) return textRepr(subject)
  if (subject === null || subject instanceof Undefined) return Text.of(typeOf(subject))
  if (typeof subject === 'boolean') return Text.of(subject ? 'True' : 'False')
  if (isNumber(subject)) return Text.of(typeof subject === 'number' ? floatText(subject) : String(subject))
  if (Array.isArray(subject)) return enclosed('[', subject.map(repr), ']')
  if (subject instanceof Dict) {
    const pairs = subject.entries().map((pair) => Text.join(pair.map(repr), ': '))
    return enclosed('{', pairs, '}')
  }
  if (subject instanceof Sequence && subject.type !== 'range') {
    const items = subject.items.map(repr)
    return subject.isView
      ? enclosed(`${subject.type}([`, items, '])')
      : enclosed('(', items, items.length === 1 ? ',)' : ')')
  }
  fail(`A ${typeOf(subject)} cannot be printed.${PRINTING_REMEDIES[typeOf(subject)] ?? ''}`)
}

/** As Python's `str`, except that markup stays markup. */
export function str(subject: PyValue): Text {
  if (subject instanceof Text) return subject
  return subject instanceof Undefined ? Text.of('') : repr(subject)
}

export function htmlEscaped(subject: PyValue): Text {
  const printed = str(subject)
  if (printed.markup) return printed
  return printed.map((text) => text.replace(/[&<>'"]/g, (character) => HTML_ENTITIES[character]!)).asMarkup()
}

function jsonScalar(subject: PyValue): Text {
  if (subject === null || typeof subject === 'boolean') return Text.of(String(subject))
  if (!isNumber(subject)) wrongType(subject, 'a value that JSON can hold')
  return Text.of(repr(subject).text.replace('inf', 'Infinity').replace('nan', 'NaN'))
}

function jsonCollection(brackets: string, items: Text[], indent: string | undefined, margin: string): Text {
  const [opening, closing] = [brackets.charAt(0), brackets.charAt(1)]
  if (indent === undefined || items.length === 0) return enclosed(opening, items, closing)
  const lineStart = `\n${margin}${indent}`
  return Text.join([opening + lineStart, Text.join(items, `,${lineStart}`), `\n${margin}${closing}`])
}

/** As Jinja's `tojson`, which sorts keys. */
export function json(subject: PyValue, indent?: string, margin = ''): Text {
  const nested = (item: PyValue): Text => json(item, indent, margin + (indent ?? ''))
  if (subject instanceof Text) return literal(subject, '"', jsonEscaped)
  if (subject instanceof Dict) {
    const pairs = sorted(subject.entries(), ([key]) => key, false).map(([key, item]) =>
      Text.join([json(key instanceof Text ? key : jsonScalar(key)), ': ', nested(item)]),
    )
    return jsonCollection('{}', pairs, indent, margin)
  }
  const items = typeOf(subject) === 'range' ? undefined : indexable(subject)
  return items ? jsonCollection('[]', items.map(nested), indent, margin) : jsonScalar(subject)
}
