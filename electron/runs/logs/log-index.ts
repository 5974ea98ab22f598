import { closeSync, openSync, readSync, statSync } from 'node:fs'
import { join } from 'node:path'

// A log is plain text, with an index beside it that has one entry of fixed size for each row. Text is written before
// its entry and readers go by the index, so they never see half a row.

const OFFSET_BYTES = 6
const LINE_BYTES = 4
export const ENTRY_BYTES = OFFSET_BYTES + LINE_BYTES

export interface LogFiles {
  text: string
  index: string
}

export interface IndexEntry {
  /** The offset in the text after the row's last byte. */
  end: number
  line: number
}

/** What stands before the first row. */
const START: IndexEntry = { end: 0, line: 0 }

export function logFilesOf(dataDir: string, job: { id: number; runId: number }): LogFiles {
  const stem = join(dataDir, 'logs', String(job.runId), String(job.id))
  return { text: `${stem}.log`, index: `${stem}.index` }
}

export function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0
}

export function countRows(files: LogFiles): number {
  return Math.floor(sizeOf(files.index) / ENTRY_BYTES)
}

export function readBytes(path: string, start: number, end: number): Buffer {
  if (end <= start) return Buffer.alloc(0)
  const file = openSync(path, 'r')
  try {
    const bytes = Buffer.allocUnsafe(end - start)
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start))
  } finally {
    closeSync(file)
  }
}

export function encodeEntries(entries: readonly IndexEntry[]): Buffer {
  const bytes = Buffer.allocUnsafe(entries.length * ENTRY_BYTES)
  for (const [row, { end, line }] of entries.entries()) {
    bytes.writeUIntLE(end, row * ENTRY_BYTES, OFFSET_BYTES)
    bytes.writeUIntLE(line, row * ENTRY_BYTES + OFFSET_BYTES, LINE_BYTES)
  }
  return bytes
}

export function endOfRow(index: Buffer, row: number): number {
  return index.readUIntLE(row * ENTRY_BYTES, OFFSET_BYTES)
}

/** The entry before row `from`, then those of the rows from there up to `to`. */
export function readEntries(files: LogFiles, from: number, to: number): IndexEntry[] {
  const index = readBytes(files.index, Math.max(from - 1, 0) * ENTRY_BYTES, to * ENTRY_BYTES)
  const entries = Array.from({ length: Math.floor(index.length / ENTRY_BYTES) }, (_, row) => ({
    end: endOfRow(index, row),
    line: index.readUIntLE(row * ENTRY_BYTES + OFFSET_BYTES, LINE_BYTES),
  }))
  return from === 0 ? [START, ...entries] : entries
}
