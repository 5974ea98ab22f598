import { Refusal } from '../../../shared/problem.ts'
import { entriesOf, isMapping, keyText, lookUp, mappingOf, sameValue } from '../../../shared/value.ts'
import type { Entry, Mapping } from '../../../shared/value.ts'
import { outlineYaml, replaceSpans, scalarsOf, type Outline, type Replacement } from './outline.ts'
import { readYaml } from './read.ts'
import { writeYaml } from './write.ts'

type BlockMapping = Extract<Outline, { type: 'mapping' }>

interface Source {
  text: string
  /** The text with its scalars blanked out, so that every `#` left starts a comment. */
  skeleton: string
}

function read(text: string): Mapping {
  return (readYaml(text, { dialect: 'ansible' }).value ?? {}) as Mapping
}

function commentsIn({ skeleton }: Source, start: number, end: number): string[] {
  return skeleton.slice(start, end).match(/#.*/g) ?? []
}

/** The end of the line that holds the offset, and of further lines that only close brackets. */
function endOfLines(text: string, offset: number): number {
  const rest = /.*\n(?:(?:[ \t]*(?:#.*)?\n)*[ \t]*[\]}].*\n)*/y
  rest.lastIndex = offset
  return offset + rest.exec(text)![0].length
}

function written(entries: Entry[], indent: string): string {
  return entries.length === 0 ? '' : writeYaml(mappingOf(entries)).replace(/^(?=.)/gm, indent)
}

/** A lone comment stays at the end of a value of one line. Others move above the value. */
function rewritten(comments: string[], entry: Entry | undefined, indent: string): string {
  const lines = written(entry ? [entry] : [], indent)
  if (comments.length === 1 && /^.+\n$/.test(lines)) return `${lines.trimEnd()} ${comments[0]}\n`
  return comments.map((comment) => `${indent}${comment}\n`).join('') + lines
}

/** Whether removing keys and adding others at the end leads from one to the other. */
function keepsOrder(current: Mapping, wanted: Mapping): boolean {
  const keys = entriesOf(wanted).map(([key]) => key)
  const kept = entriesOf(current).filter(([key]) => lookUp(wanted, key) !== undefined)
  return keys.length > 0 && kept.every(([key], index) => sameValue(key, keys[index]!))
}

function editsOf(source: Source, block: BlockMapping, current: Mapping, wanted: Mapping): Replacement[] {
  const { text } = source
  const lineStart = (offset: number): number => text.lastIndexOf('\n', offset) + 1
  const indent = /^ */.exec(text.slice(lineStart(block.start), block.start))![0]
  const pending = new Map(entriesOf(wanted).map((entry) => [keyText(entry[0]), entry]))
  const before = new Map(entriesOf(current).map(([key, item]) => [keyText(key), item]))
  const places = new Map(block.entries.map((entry) => [entry.key.type === 'scalar' ? entry.key.text : '', entry]))
  const edits = [...places].flatMap(([name, { key, value }]): Replacement[] => {
    const [old, entry] = [before.get(name), pending.get(name)]
    pending.delete(name)
    if (old === undefined || (entry && sameValue(old, entry[1], true))) return []
    const item = entry?.[1]
    if (value.type === 'mapping' && value.isBlock && isMapping(old) && isMapping(item) && keepsOrder(old, item)) {
      return editsOf(source, value, old, item)
    }
    const [start, end] = [lineStart(key.start), endOfLines(text, Math.max(key.end, value.end))]
    return [{ start, end, text: rewritten(commentsIn(source, start, end), entry, indent) }]
  })
  const added = [...pending].filter(
    ([name, [, item]]) => !before.has(name) || !sameValue(before.get(name)!, item, true),
  )
  const end = endOfLines(text, block.end)
  const entries = added.map(([, entry]) => entry)
  return [...edits, { start: end, end, text: written(entries, indent) }]
}

function readsAs(text: string, wanted: Mapping): boolean {
  try {
    return sameValue(read(text), wanted, true)
  } catch (error) {
    if (error instanceof Refusal) return false
    throw error
  }
}

/**
 * Rewrites only the entries that differ, so that the text reads as `wanted` and keeps its comments. Where that cannot
 * be done, as when an anchored value changes and its aliases must not, the whole is written anew below its comments.
 */
export function patchYaml(original: string, wanted: Mapping): string {
  const current = read(original)
  if (sameValue(current, wanted, true)) return original
  const text = original.endsWith('\n') ? original : `${original}\n`
  const outline = outlineYaml(text)
  const blanks = scalarsOf(outline).map(({ start, end }) => ({ start, end, text: ' '.repeat(end - start) }))
  const source = { text, skeleton: replaceSpans(text, blanks) }
  const patched =
    outline?.type === 'mapping' && outline.isBlock
      ? replaceSpans(text, editsOf(source, outline, current, wanted))
      : text + writeYaml(wanted)
  return readsAs(patched, wanted) ? patched : [...commentsIn(source, 0, text.length), writeYaml(wanted)].join('\n')
}
