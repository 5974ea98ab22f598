import Anser from 'anser'
import { withColourOnly } from '../../shared/terminal-text.ts'

export interface Segment {
  text: string
  /** One of the eight terminal colours. The theme decides its shade, so no log can make itself unreadable. */
  colour: string | undefined
  bold: boolean
  matched: boolean
}

function matchRanges(text: string, sought: string): [number, number][] {
  if (sought === '') return []
  const matches = text.matchAll(new RegExp(RegExp.escape(sought), 'giu'))
  return Array.from(matches, (match) => [match.index, match.index + match[0].length])
}

/** A row cut wherever its colour changes or a match begins or ends. */
export function segmentsOf(row: string, sought: string): Segment[] {
  const chunks = Anser.ansiToJson(withColourOnly(row).replace('\n', ''), { use_classes: true, remove_empty: true })
  const ranges = matchRanges(chunks.map((chunk) => chunk.content).join(''), sought)
  let end = 0
  return chunks.flatMap(({ content, fg, decorations }) => {
    const start = end
    end += content.length
    const cuts = [...new Set([start, ...ranges.flat().filter((cut) => cut > start && cut < end), end])]
    return cuts.slice(1).map((to, index) => ({
      text: content.slice(cuts[index]! - start, to - start),
      colour: /^ansi-(?:bright-)?(black|red|green|yellow|blue|magenta|cyan|white)$/.exec(fg ?? '')?.[1],
      bold: decorations.includes('bold'),
      matched: ranges.some((range) => range[0] < to && to <= range[1]),
    }))
  })
}
