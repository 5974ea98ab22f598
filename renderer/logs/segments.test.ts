import { expect, test } from 'vitest'
import { segmentsOf } from './segments.ts'

test('a match is marked across a change of colour', () => {
  const segments = segmentsOf('\x1b[0;32mok: [We\x1b[1;31mb1]\x1b[0m\n', 'web')
  expect(segments.map(({ text, colour, matched }) => [text, colour, matched])).toEqual([
    ['ok: [', 'green', false],
    ['We', 'green', true],
    ['b', 'red', true],
    ['1]', 'red', false],
  ])
})

test('escapes other than colour leave nothing behind, and markup stays text', () => {
  const row = '\x1b]8;;http://example.test\x1b\\<b>x</b>\x1b]52;c;aGk=\x07\x1b[2K\x1bc\x08\u202e\r\n'
  expect(segmentsOf(row, '').map(({ text }) => text)).toEqual(['<b>x</b>'])
})
