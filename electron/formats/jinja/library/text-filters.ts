import { fail, unsupported } from '../fault.ts'
import { operate } from '../python/arithmetic.ts'
import { entriesFrom } from '../python/collection-methods.ts'
import { percentFormat } from '../python/formatting.ts'
import { slice } from '../python/lookup.ts'
import { htmlEscaped, json, str } from '../python/printing.ts'
import { type Builtin, type Builtins, callWith, takes } from '../python/signature.ts'
import {
  capitalized,
  centered,
  LINE_BREAK,
  lower,
  replaced,
  SPACE,
  split,
  stripped,
  upper,
  withInitial,
} from '../python/strings.ts'
import { ORIGIN, Text } from '../python/text.ts'
import { asInteger, asText, type Call, Dict, isNumber, isTrue, type PyValue, tuple } from '../python/values.ts'

const TITLE_WORD = new RegExp(`[^-${SPACE}({[<]+`, 'gu')

function onText(parameters: string, run: (subject: Text, ...values: PyValue[]) => PyValue): Builtin {
  return takes(parameters, (subject, ...values) => run(str(subject), ...values))
}

function indentation(width: PyValue): Text {
  const margin = width instanceof Text ? width : asText(operate('*', Text.of(' '), width))
  return /^[ \t]*$/.test(margin.text) || !margin.hasData ? margin : fail('Indentation from a variable must be blank.')
}

function indented(subject: PyValue, width: PyValue = 4n, first: PyValue = false, blank: PyValue = false): Text {
  const [source, margin] = [asText(subject), indentation(width)]
  const lines = source.replace(LINE_BREAK, (lineBreak, { index }) => {
    const next = source.text.charAt(index + lineBreak.text.length)
    // Jinja adds a line feed before it splits, which joins a final carriage return.
    if (next === '' && lineBreak.text === '\r') return Text.of('')
    const indents = isTrue(blank) || next.replace(LINE_BREAK, '') !== ''
    return Text.of(indents ? `\n${margin.text}` : '\n', lineBreak.hasData ? ORIGIN.indented : ORIGIN.template)
  })
  return isTrue(first) ? Text.join([margin, lines]).asMarkup(source.markup) : lines
}

function truncated(
  subject: PyValue,
  length: PyValue = 255n,
  killWords: PyValue = false,
  end: PyValue = Text.of('...'),
  leeway: PyValue = 5n,
): PyValue {
  const kept = asInteger(length) - asText(end).length
  if (kept < 0 || asInteger(leeway) < 0) fail('The length must hold the ending, and the leeway cannot be negative.')
  if (asText(subject).length <= asInteger(length) + asInteger(leeway)) return subject
  const head = asText(slice(subject, [null, BigInt(kept)]))
  return operate('+', isTrue(killWords) ? head : split(head, Text.of(' '), 1n, 'right')[0]!, end)
}

function percentEncoded(subject: PyValue, escape: string, replacement: string): Text {
  const encode = (text: string): string =>
    encodeURIComponent(text.toWellFormed()).replace(
      /[!'()*]/g,
      (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
    )
  return str(subject)
    .asMarkup(false)
    .map((text) => encode(text).replaceAll(escape, replacement))
}

function urlEncoded(subject: PyValue): Text {
  if (subject === null || isNumber(subject) || subject instanceof Text) return percentEncoded(subject, '%2F', '/')
  const pairs = entriesFrom(callWith(subject)).map((pair) => pair.map((part) => percentEncoded(part, '%20', '+')))
  return Text.join(
    pairs.map((pair) => Text.join(pair, '=')),
    '&',
  )
}

function formatted(subject: PyValue, { positional, named }: Call): Text {
  if (named.size === 0) return percentFormat(str(subject), tuple(...positional))
  if (positional.length > 0) fail('The format filter takes named or unnamed arguments, not both.')
  return percentFormat(str(subject), new Dict(entriesFrom({ positional, named })))
}

function toJson(subject: PyValue, indent: PyValue = null): Text {
  if (indent instanceof Text && /\S/.test(indent.text)) unsupported('indenting JSON with other characters than spaces')
  return json(subject, indent === null ? undefined : indentation(indent).text).asMarkup()
}

export const TEXT_FILTERS: Builtins = {
  string: onText('', (subject) => subject),
  upper: onText('', upper),
  lower: onText('', lower),
  capitalize: onText('', capitalized),
  title: onText('', (subject) => subject.asMarkup(false).replace(TITLE_WORD, (word) => withInitial(word, upper))),
  trim: onText('chars?', (subject, characters = null) => stripped(subject, characters, 'both')),
  center: onText('width?', (subject, width = 80n) => centered(subject, width)),
  replace: onText('old new count?', (subject, old, text, count = null) =>
    replaced(subject.asMarkup(false), str(old), str(text), count ?? -1n),
  ),
  wordcount: onText('', ({ text }) => BigInt(text.match(/[\p{L}\p{N}_]+/gu)?.length ?? 0)),
  safe: onText('', (subject) => subject.asMarkup()),
  escape: onText('', htmlEscaped),
  e: onText('', htmlEscaped),
  forceescape: onText('', (subject) => htmlEscaped(subject.asMarkup(false))),
  indent: takes('width? first? blank?', indented),
  truncate: takes('length? killwords? end? leeway?', truncated),
  urlencode: takes('', urlEncoded),
  tojson: takes('indent?', toJson),
  format: formatted,
}
