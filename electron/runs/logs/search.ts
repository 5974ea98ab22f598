import { countRows, endOfRow, ENTRY_BYTES, readBytes, type LogFiles } from './log-index.ts'

const MOST_LISTED = 100_000
/** Small enough to stay in the processor's cache and in V8's young generation. */
const CHUNK_BYTES = 64 * 1024
// oxlint-disable-next-line no-control-regex
const ENDS_INSIDE_COLOUR_CODE = /\x1b(?:\[[\d;]*)?$/

export interface Search {
  files: LogFiles
  text: string
  matchCase: boolean
}

export interface Matches {
  count: number
  rows: number[]
}

function bytePattern(character: string): string {
  return Buffer.from(character).toString('hex').replace(/../g, '\\x$&')
}

/** Matches the text's UTF-8 bytes read as Latin-1, so that the log need not be decoded and positions are offsets. */
function patternOf({ text, matchCase }: Search): RegExp {
  const parts = Array.from(text, (character) => {
    const forms = [...new Set(matchCase ? [character] : [character, character.toLowerCase(), character.toUpperCase()])]
    const patterns = forms.map(bytePattern)
    return character < '\x80' ? `[${patterns.join('')}]` : `(?:${patterns.join('|')})`
  })
  return new RegExp(parts.join(''), 'g')
}

/** The row that holds the byte, which is not before row `from`. */
function rowAt(index: Buffer, offset: number, from: number): number {
  let [low, high] = [from, index.length / ENTRY_BYTES - 1]
  if (endOfRow(index, low) > offset) return low
  while (low < high) {
    const middle = (low + high) >>> 1
    if (endOfRow(index, middle) > offset) high = middle
    else low = middle + 1
  }
  return low
}

/** A match belongs to the row where it begins, even if it runs on into the next piece of a long line. */
export function searchLog(search: Search): Matches {
  const { files, text } = search
  const matches: Matches = { count: 0, rows: [] }
  const rowCount = countRows(files)
  if (rowCount === 0) return matches
  const index = readBytes(files.index, 0, rowCount * ENTRY_BYTES)
  const size = endOfRow(index, rowCount - 1)
  const pattern = patternOf(search)
  const mayBeColourCode = /^[\d;[m]/i.test(text)
  const overlap = 4 * text.length
  let nextRow = 0

  for (let start = 0; start < size;) {
    const chunk = readBytes(files.text, start, Math.min(start + CHUNK_BYTES + overlap, size)).toString('latin1')
    let searched = CHUNK_BYTES
    pattern.lastIndex = 0
    for (let match = pattern.exec(chunk); match && match.index < CHUNK_BYTES; match = pattern.exec(chunk)) {
      if (mayBeColourCode && ENDS_INSIDE_COLOUR_CODE.test(chunk.slice(Math.max(match.index - 24, 0), match.index))) {
        pattern.lastIndex = match.index + 1
        continue
      }
      const row = rowAt(index, start + match.index, nextRow)
      if (matches.count++ < MOST_LISTED) matches.rows.push(row)
      nextRow = row + 1
      pattern.lastIndex = endOfRow(index, row) - start
      searched = Math.max(searched, pattern.lastIndex)
    }
    start += searched
  }
  return matches
}
