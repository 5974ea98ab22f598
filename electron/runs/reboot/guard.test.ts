import { expect, test } from 'vitest'
import { objectionTo } from './guard.ts'

const [CONSOLE, NODE, HOST] = ['a', 'b', 'c'].map((digit) => `${digit.repeat(8)}-0000-4000-8000-000000000000`)
const machines = [
  { bootId: CONSOLE!, role: 'the console' },
  { bootId: NODE!, role: 'the node' },
]

test('a protected machine is known by its boot id, whatever its process 1', () => {
  expect(objectionTo(`${CONSOLE}/1`, machines)).toBe('It is the console, or shares its kernel.')
  expect(objectionTo(`${NODE}/98765`, machines)).toBe('It is the node, or shares its kernel.')
  expect(objectionTo(`${HOST}/1`, machines)).toBeUndefined()
})

test('a console without a boot id matches no host', () => {
  expect(objectionTo(`${HOST}/1`, [{ bootId: '', role: 'the console' }])).toBeUndefined()
})

test.each(['', `${HOST}/`, 'Welcome!/1', `****${HOST!.slice(4)}/1`])('"%s" is no identity', (identity) => {
  expect(objectionTo(identity, [])).toBe('Its boot id could not be read.')
})
