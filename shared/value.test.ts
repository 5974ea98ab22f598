import { expect, test } from 'vitest'
import {
  entriesOf,
  floatOf,
  floatText,
  integerOf,
  kindOf,
  lookUp,
  mappingOf,
  sameValue,
  toAnsibleJson,
} from './value.ts'

test.each([
  [1, '1.0'],
  [1.5, '1.5'],
  [1e16, '1e+16'],
  [0.00001, '1e-05'],
  [-0, '-0.0'],
  [-Infinity, '-inf'],
])('the float %d prints as %s', (number, text) => {
  expect(floatText(number)).toBe(text)
})

test('floats, large integers and key order survive JSON and reach Ansible', () => {
  const original = mappingOf([
    ['b', floatOf(2)],
    ['10', integerOf(2n ** 60n)],
    [2, true],
  ])
  expect(toAnsibleJson(JSON.parse(JSON.stringify(original)))).toBe('{"b":2.0,"10":1152921504606846976,"2":true}')
})

test('a reserved word used as a key stays a key', () => {
  for (const key of ['__float', '__map', '__proto__']) {
    const built = mappingOf([[key, 'x']])
    expect(kindOf(built)).toBe('mapping')
    expect(entriesOf(built)).toEqual([[key, 'x']])
  }
  expect(lookUp({}, 'constructor')).toBeUndefined()
})

test('equality tells an integer from a float, and minds key order only when asked', () => {
  expect(sameValue(1, floatOf(1))).toBe(false)
  expect(sameValue({ a: 1, b: [2] }, { b: [2], a: 1 })).toBe(true)
  expect(sameValue({ a: 1, b: [2] }, { b: [2], a: 1 }, true)).toBe(false)
})
