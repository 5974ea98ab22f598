import { createWriteStream } from 'node:fs'
import { isAbsolute } from 'node:path'
import { pipeline } from 'node:stream/promises'
import type { LogRow, RowSpan } from '../../../shared/log.ts'
import { messageOf, Refusal } from '../../../shared/problem.ts'
import { mergeSpans } from '../../../shared/row-spans.ts'
import { plainText } from '../../../shared/terminal-text.ts'
import { countRows, readBytes, readEntries, type LogFiles } from './log-index.ts'

const ROWS_AT_A_TIME = 2000

/** Two reads, wherever the rows are. Rows that are not written yet are left out. */
export function readRows(files: LogFiles, from: number, to: number): LogRow[] {
  const entries = readEntries(files, from, Math.min(to, countRows(files)))
  if (entries.length < 2) return []
  const start = entries[0]!.end
  const bytes = readBytes(files.text, start, entries.at(-1)!.end)
  return entries.slice(1).map(({ end, line }, row) => {
    const before = entries[row]!
    return { text: bytes.toString('utf8', before.end - start, end - start), line: line === before.line ? null : line }
  })
}

/** In the order of the log. */
export function pickRows(files: LogFiles, rows: readonly number[]): LogRow[] {
  return mergeSpans(rows.map((row): RowSpan => [row, row + 1])).flatMap(([from, to]) => readRows(files, from, to))
}

function* plainPieces(files: LogFiles): Generator<string> {
  const rowCount = countRows(files)
  for (let from = 0; from < rowCount; from += ROWS_AT_A_TIME) {
    yield plainText(
      readRows(files, from, from + ROWS_AT_A_TIME)
        .map((row) => row.text)
        .join(''),
    )
  }
}

export async function saveLog(files: LogFiles, path: string): Promise<void> {
  if (!isAbsolute(path)) throw new Refusal('invalid', 'Give the full path of the file to write.')
  await pipeline(plainPieces(files), createWriteStream(path, { mode: 0o600 })).catch((error: unknown) => {
    throw new Refusal('invalid', `The log could not be saved: ${messageOf(error)}`)
  })
}
