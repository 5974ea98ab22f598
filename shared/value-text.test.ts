import { expect, test } from 'vitest'
import { formatJson, parseJson } from './value-text.ts'
import { toAnsibleJson } from './value.ts'

test('JSON keeps floats, large integers, key order and reserved keys through an edit', () => {
  const text = '{"b":1.0,"10":[9007199254740993,"a\\":"],"2":{"__float":"x"},"__proto__":{},"e":[]}'
  expect(toAnsibleJson(parseJson(formatJson(parseJson(text))))).toBe(text)
})
