import * as fc from 'fast-check'
import { appendFileSync, readFileSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../../platform/testing/files.ts'
import { findRows } from './find-rows.ts'
import { countRows, logFilesOf, type LogFiles } from './log-index.ts'
import { pickRows, readRows, saveLog } from './log-reader.ts'
import { openLogWriter } from './log-writer.ts'

function logOf(...pieces: string[]): LogFiles {
  const files = logFilesOf(scratchFolder(), { runId: 1, id: 1 })
  const writer = openLogWriter(files)
  pieces.forEach(writer.write)
  writer.writeLines([])
  writer.close()
  return files
}

const textOf = (files: LogFiles) =>
  readRows(files, 0, Infinity)
    .map((row) => row.text)
    .join('')
const find = (files: LogFiles, text: string, matchCase = false) => findRows({ files, text, matchCase })

test('however the output is cut, the rows add up to it, and no colour code is cut', async () => {
  const piece = fc.tuple(fc.constantFrom('a', 'é', '🙂', '\n', '\x1b[0;31mx'), fc.constantFrom(1, 3, 499, 2000))
  const property = fc.property(fc.array(piece, { minLength: 1 }), (repeats) => {
    const pieces = repeats.map(([text, count]) => text.repeat(count))
    const files = logOf(...pieces)
    const whole = pieces.join('').replace(/(?<!\n)$/, '\n')
    const rows = readRows(files, 0, Infinity)
    expect(textOf(files)).toBe(whole)
    expect(rows.filter((row) => row.line !== null).at(-1)!.line).toBe(whole.split('\n').length - 1)
    expect(rows.some((row) => row.text.replaceAll('\x1b[0;31m', '').includes('\x1b'))).toBe(false)
  })
  await fc.assert(property, { seed: 1, numRuns: 40 })
})

test('a line of 5 MB is read in pieces, and a text is found across them', async () => {
  const files = logOf('first\n', `${'x'.repeat(4_999_997)}needle\n`, 'last\n')
  const count = countRows(files)
  expect(pickRows(files, [1, 2, count - 1, count + 5]).map(({ text, line }) => [text.length, line])).toEqual([
    [2000, 2],
    [2000, null],
    [5, 3],
  ])
  expect(await find(files, 'needle')).toEqual({ count: 1, rows: [2500] })
  expect(await find(files, 'LAST')).toEqual({ count: 1, rows: [count - 1] })
})

test('a search counts each row once, in any case, and never sees colour codes', async () => {
  const files = logOf(
    '\x1b[0;32mok: École école\x1b[0m\n',
    'a.c 32\n',
    'ÉCOLE\n',
    'filler\n'.repeat(30_000),
    'abc école',
  )
  expect(await find(files, 'école')).toEqual({ count: 3, rows: [0, 2, 30_003] })
  expect((await find(files, 'école', true)).rows).toEqual([0, 30_003])
  expect((await find(files, 'a.c')).rows).toEqual([1])
  expect((await find(files, '32')).rows).toEqual([1])
  expect((await find(files, 'filler')).count).toBe(30_000)
})

test('text that a crash left without its index is recovered', () => {
  const files = logOf('one\ntwo\n')
  truncateSync(files.index, 14)
  appendFileSync(files.text, 'thr')
  const writer = openLogWriter(files)
  writer.writeLines(['four'])
  writer.close()
  expect(textOf(files)).toBe('one\ntwo\nthr\nfour\n')
  expect(readRows(files, 3, 9)).toEqual([{ text: 'four\n', line: 4 }])
})

test('a saved log is plain text', async () => {
  const path = join(scratchFolder(), 'saved.log')
  await saveLog(logOf('\x1b[31mred\x1b[0m\x1b]0;title\x07\x1b[2J\r\n'), path)
  expect(readFileSync(path, 'utf8')).toBe('red\n')
})
