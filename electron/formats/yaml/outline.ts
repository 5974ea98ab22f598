import { COLLECTION_STYLE, EVENT_ID, SCALAR_STYLE, getScalarValue, type ScalarEvent } from 'js-yaml'
import { parseYaml } from './read.ts'

/** Where a scalar is written: with its quotes, and without its tag, its anchor or the header of a block. */
export interface ScalarSpan {
  type: 'scalar'
  start: number
  end: number
  text: string
  tag: string
}

export interface OutlineEntry {
  key: Outline
  value: Outline
}

/** The shape of a document as it is written, for edits that leave the rest of the text alone. */
export type Outline =
  | ScalarSpan
  | { type: 'alias'; start: number; end: number }
  | { type: 'list'; start: number; end: number; items: Outline[] }
  | { type: 'mapping'; start: number; end: number; isBlock: boolean; entries: OutlineEntry[] }

/** The parser may have been given extra indentation, which leaves the distance to the end of a line as it was. */
function offsetsInSource(source: string, parsed: string): (offset: number) => number {
  if (source === parsed) return (offset) => offset
  const endsOf = (text: string): number[] => [...Array.from(text.matchAll(/\n/g), ({ index }) => index), text.length]
  const [sourceEnds, parsedEnds] = [endsOf(source), endsOf(parsed)]
  return (offset) => {
    const line = parsedEnds.findIndex((end) => end >= offset)
    return offset < 0 ? offset : sourceEnds[line]! - (parsedEnds[line]! - offset)
  }
}

function boundsOf(text: string, { valueStart, valueEnd, style }: ScalarEvent): [number, number] {
  if (valueStart < 0) return [-1, -1]
  const isQuoted = style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED
  if (isQuoted) return [valueStart - 1, valueEnd + 1]
  const written = text.slice(valueStart, valueEnd)
  if (written.trim() === '') return [-1, -1]
  return [valueEnd - written.trimStart().length, valueStart + written.trimEnd().length]
}

/** For text that `readYaml` accepts and that has no byte-order mark. An empty value starts and ends at -1. */
export function outlineYaml(source: string): Outline | undefined {
  const { text, events } = parseYaml(source)
  const at = offsetsInSource(source, text)
  let next = 1

  function node(): Outline {
    const event = events[next++]!
    if (event.type === EVENT_ID.ALIAS) return { type: 'alias', start: at(event.anchorStart), end: at(event.anchorEnd) }
    if (event.type === EVENT_ID.SCALAR) {
      const [start, end] = boundsOf(text, event)
      const tag = event.tagStart < 0 ? '' : text.slice(event.tagStart, event.tagEnd)
      return { type: 'scalar', start: at(start), end: at(end), text: getScalarValue(text, event), tag }
    }
    const items: Outline[] = []
    while (events[next]!.type !== EVENT_ID.POP) items.push(node())
    next++
    const start = 'start' in event ? at(event.start) : -1
    const end = items.reduce((last, item) => Math.max(last, item.end), start)
    if (event.type !== EVENT_ID.MAPPING) return { type: 'list', start, end, items }
    const entries = items.flatMap((key, index) => (index % 2 === 0 ? [{ key, value: items[index + 1]! }] : []))
    return { type: 'mapping', start, end, isBlock: event.style === COLLECTION_STYLE.BLOCK, entries }
  }
  return events.length === 0 ? undefined : node()
}

/** Keys too, in the order of the text. */
export function scalarsOf(outline: Outline | undefined): ScalarSpan[] {
  if (outline?.type === 'list') return outline.items.flatMap(scalarsOf)
  if (outline?.type === 'mapping') return outline.entries.flatMap(({ key, value }) => [key, value].flatMap(scalarsOf))
  return outline?.type === 'scalar' && outline.start >= 0 ? [outline] : []
}

export interface Replacement {
  start: number
  end: number
  text: string
}

/** The stretches must not overlap. */
export function replaceSpans(source: string, replacements: readonly Replacement[]): string {
  let [result, done] = ['', 0]
  for (const { start, end, text } of replacements.toSorted((left, right) => left.start - right.start)) {
    result += source.slice(done, start) + text
    done = end
  }
  return result + source.slice(done)
}
