import { fail, unsupported } from '../fault.ts'
import { braceFormat, padded } from './formatting.ts'
import { type Builtin, type Builtins, takes } from './signature.ts'
import {
  capitalized,
  centered,
  LINE_BREAK,
  lower,
  occurrences,
  replaced,
  SPACE,
  split,
  stripped,
  upper,
} from './strings.ts'
import { Text } from './text.ts'
import { asInteger, asText, isTrue, listOf, type PyValue, tuple, typeOf } from './values.ts'

function matches(pattern: RegExp): Builtin<Text> {
  return takes('', ({ text }) => pattern.test(text))
}

function hasAffix(side: 'startsWith' | 'endsWith'): Builtin<Text> {
  return takes('affix', ({ text }, affix) =>
    (typeOf(affix) === 'tuple' ? listOf(affix) : [affix]).some((option) => text[side](asText(option).text)),
  )
}

function finds(side: 'indexOf' | 'lastIndexOf', absent: () => PyValue): Builtin<Text> {
  return takes('sub', (self, sub) => {
    const offset = self.text[side](asText(sub).text)
    return offset < 0 ? absent() : BigInt(self.slice(0, offset).length)
  })
}

function notFound(): never {
  fail('The string does not hold the substring.')
}

function partitions(from: 'left' | 'right'): Builtin<Text> {
  return takes('sep', (self, separator) => {
    const [before, after] = split(self, asText(separator), 1n, from)
    if (after) return tuple(before!, separator, after)
    return from === 'left'
      ? tuple(self, self.derive(''), self.derive(''))
      : tuple(self.derive(''), self.derive(''), self)
  })
}

function fillOf(character: PyValue): Text {
  return asText(character).length === 1 ? asText(character) : fail('The fill must be one character.')
}

function justifies(align: string): Builtin<Text> {
  return takes('width fillchar?', (self, width, fill = Text.of(' ')) =>
    padded(plain(self), asInteger(width), align, fillOf(fill)),
  )
}

/** Markup escapes the arguments of some methods, in ways that vary with the version of MarkupSafe. */
function plain(self: Text): Text {
  return self.markup ? unsupported('this method on the result of tojson, safe or escape') : self
}

function lines(self: Text, keepEnds: PyValue = false): Text[] {
  const breaks = [...self.text.matchAll(LINE_BREAK)]
  const cuts = isTrue(keepEnds) ? breaks.map((found) => ({ 0: '', index: found.index + found[0].length })) : breaks
  const pieces = self.around(cuts)
  return pieces.at(-1)!.text === '' ? pieces.slice(0, -1) : pieces
}

function zeroFilled(self: Text, width: PyValue): Text {
  const signs = /^[-+]/.test(self.text) ? 1 : 0
  const digits = padded(plain(self).slice(signs), asInteger(width) - signs, '>', Text.of('0'))
  return Text.join([self.slice(0, signs), digits])
}

export const STRING_METHODS: Builtins<Text> = {
  upper: takes('', upper),
  lower: takes('', lower),
  capitalize: takes('', capitalized),
  title: takes('', (self) => self.replace(/\p{Cased}+/gu, capitalized)),
  strip: takes('chars?', (self, characters = null) => stripped(self, characters, 'both')),
  lstrip: takes('chars?', (self, characters = null) => stripped(self, characters, 'left')),
  rstrip: takes('chars?', (self, characters = null) => stripped(self, characters, 'right')),
  split: takes('sep? maxsplit?', (self, separator = null, count = -1n) => split(self, separator, count, 'left')),
  rsplit: takes('sep? maxsplit?', (self, separator = null, count = -1n) => split(self, separator, count, 'right')),
  splitlines: takes('keepends?', lines),
  partition: partitions('left'),
  rpartition: partitions('right'),
  join: takes('items', (self, items) => Text.join(listOf(items).map(asText), plain(self))),
  replace: takes('old new count?', (self, old, text, count = -1n) => replaced(plain(self), old, text, count)),
  format: braceFormat,
  startswith: hasAffix('startsWith'),
  endswith: hasAffix('endsWith'),
  removeprefix: takes('prefix', (self, prefix) => {
    const { text } = asText(prefix)
    return self.text.startsWith(text) ? self.slice(text.length) : self
  }),
  removesuffix: takes('suffix', (self, suffix) => {
    const { text } = asText(suffix)
    return self.text.endsWith(text) ? self.slice(0, self.text.length - text.length) : self
  }),
  find: finds('indexOf', () => -1n),
  rfind: finds('lastIndexOf', () => -1n),
  index: finds('indexOf', notFound),
  rindex: finds('lastIndexOf', notFound),
  count: takes('sub', ({ text }, sub) => BigInt(text.match(occurrences(sub))?.length ?? 0)),
  ljust: justifies('<'),
  rjust: justifies('>'),
  center: takes('width fillchar?', (self, width, fill = Text.of(' ')) => centered(plain(self), width, fillOf(fill))),
  zfill: takes('width', zeroFilled),
  isdigit: takes(
    '',
    ({ text }) => /^\p{Nd}+$/u.test(text) || (/^\p{N}+$/u.test(text) && unsupported('isdigit on such numerals')),
  ),
  isdecimal: matches(/^\p{Nd}+$/u),
  isnumeric: matches(/^\p{N}+$/u),
  isalpha: matches(/^\p{L}+$/u),
  isalnum: matches(/^[\p{L}\p{N}]+$/u),
  isascii: matches(/^\p{ASCII}*$/u),
  isspace: matches(new RegExp(`^[${SPACE}]+$`, 'u')),
  islower: matches(/^(?=.*\p{Lowercase})[^\p{Uppercase}\p{Lt}]*$/su),
  isupper: matches(/^(?=.*\p{Uppercase})[^\p{Lowercase}\p{Lt}]*$/su),
}
