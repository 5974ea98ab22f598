import { appendFileSync, closeSync, ftruncateSync, mkdirSync, openSync } from 'node:fs'
import { dirname } from 'node:path'
import {
  countRows,
  encodeEntries,
  ENTRY_BYTES,
  readBytes,
  readEntries,
  sizeOf,
  type IndexEntry,
  type LogFiles,
} from './log-index.ts'

const ROW_BYTES = 2000
const LONGEST_COLOUR_CODE = 24
const NEWLINE = 0x0a
const ESCAPE = 0x1b

export interface LogWriter {
  write: (text: string) => void
  /** Writes whole lines, starting on a fresh one. */
  writeLines: (lines: readonly string[]) => void
  /** The rows that are complete, which is also the number of the next one. */
  rowCount: () => number
  close: () => void
}

/** Where the row that begins at `start` ends, if it has ended. A long line is never cut inside a character or colour. */
function rowEnd(bytes: Buffer, start: number): number | undefined {
  const lineBreak = bytes.subarray(start, start + ROW_BYTES + 1).indexOf(NEWLINE)
  if (lineBreak >= 0) return start + lineBreak + 1
  let end = start + ROW_BYTES
  if (bytes.length <= end) return undefined
  const escape = bytes.subarray(end - LONGEST_COLOUR_CODE, end).lastIndexOf(ESCAPE)
  if (escape >= 0) return end - LONGEST_COLOUR_CODE + escape
  while ((bytes[end]! & 0b1100_0000) === 0b1000_0000) end--
  return end
}

/** Goes on from whatever the files hold, indexing any text that a crash left without its entries. */
export function openLogWriter(files: LogFiles): LogWriter {
  mkdirSync(dirname(files.text), { recursive: true, mode: 0o700 })
  let rowCount = countRows(files)
  let last = readEntries(files, rowCount, rowCount)[0]!
  let midLine = last.end > 0 && readBytes(files.text, last.end - 1, last.end)[0] !== NEWLINE
  let unindexed = readBytes(files.text, last.end, sizeOf(files.text))
  const textFile = openSync(files.text, 'a', 0o600)
  const indexFile = openSync(files.index, 'a', 0o600)
  ftruncateSync(indexFile, rowCount * ENTRY_BYTES)

  function write(text: string): void {
    const added = Buffer.from(text)
    appendFileSync(textFile, added)
    const bytes = Buffer.concat([unindexed, added])
    const entries: IndexEntry[] = []
    let start = 0
    for (let end = rowEnd(bytes, start); end !== undefined; end = rowEnd(bytes, start)) {
      last = { end: last.end + end - start, line: midLine ? last.line : last.line + 1 }
      entries.push(last)
      midLine = bytes[end - 1] !== NEWLINE
      start = end
    }
    unindexed = bytes.subarray(start)
    appendFileSync(indexFile, encodeEntries(entries))
    rowCount += entries.length
  }

  function writeLines(lines: readonly string[]): void {
    const unfinished = unindexed.length > 0 && unindexed.at(-1) !== NEWLINE
    write((unfinished ? '\n' : '') + lines.map((line) => `${line}\n`).join(''))
  }

  return {
    write,
    writeLines,
    rowCount: () => rowCount,
    close() {
      closeSync(textFile)
      closeSync(indexFile)
    },
  }
}
