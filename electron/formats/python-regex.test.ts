import { expect, test } from 'vitest'
import { compilePythonRegex } from './python-regex.ts'

test.each([
  ['^a$', 'a\n', 'a'],
  ['^a\\Z', 'a\n', undefined],
  ['\\Ab', 'a\nb', undefined],
  ['(?m)^b$', 'a\nb\nc', 'b'],
  ['(?m)^b', 'a\rb', undefined],
  ['(?i)straSSe', 'STRASSE', 'STRASSE'],
  ['a(?i:b)c', 'aBC aBc', 'aBc'],
  ['(?s)a.b', 'a\nb', 'a\nb'],
  ['a.b', 'a\nb a\rb', 'a\rb'],
  ['(?x) a \\  b # note', 'a b', 'a b'],
  ['(?P<x>.)(?P=x)\\1', 'abbb', 'bbb'],
  ['\\w+\\d', '-été٣', 'été٣'],
  ['(?a)\\w+', 'été', 't'],
  ['\\bt', 'ét', undefined],
  ['[]\\W-]+', 'a]-!b', ']-!'],
  ['[^\\S\\n]', '\n a', ' '],
  ['[[&&a-c]+', 'x[&b', '[&b'],
  ['\\-\\@\\_{x}a{,2}', '-@_{x}aaa', '-@_{x}aa'],
  ['\\101\\x42(?#note)\\u0043', 'ABC', 'ABC'],
])('%s searches %j as Python does', (pattern, text, found) => {
  expect(compilePythonRegex(pattern).search(text)?.[0]).toBe(found)
})

test('match is anchored at the start on every call', () => {
  const regex = compilePythonRegex('(?P<name>a|b)')
  expect(['ax', 'bx', 'xa'].map((text) => regex.match(text)?.groups?.name)).toEqual(['a', 'b', undefined])
})

test.each([
  ['(?>a)', 'atomic groups'],
  ['a++', 'possessive'],
  ['(a)(?(1)b)', 'conditional'],
  ['\\p{L}', '\\p is not a known escape'],
  ['(?<x>a)', 'unknown'],
  ['[a', 'not closed'],
  ['a)', 'no opening'],
  ['*a', 'Nothing to repeat'],
])('%s is refused', (pattern, reason) => {
  expect(() => compilePythonRegex(pattern)).toThrow(reason)
})

test('a catastrophic pattern is stopped', () => {
  expect(() => compilePythonRegex('^(a+)+$').search(`${'a'.repeat(60)}!`)).toThrow('too long')
})
