import type { Place } from './fault.ts'
import { refuseLongText } from './limits.ts'
import { ORIGIN, Text } from './python/text.ts'

/** `verbatim` text stands in the template as it is, so its lines are the template's lines. */
type Piece = { text: Text; place: Place; verbatim: boolean }

/** Rendered text that remembers where each piece was written. */
export class Output {
  private readonly pieces: Piece[] = []
  private length = 0

  write(text: Text, place: Place, verbatim = false): void {
    this.length += text.text.length
    refuseLongText(this.length)
    if (text.text !== '' || text.hasData) this.pieces.push({ text, place, verbatim })
  }

  text(): Text {
    return Text.join(this.pieces.map(({ text }) => text))
  }

  /** The place that wrote a line, counted from 1 and without the line breaks that came from data. */
  placeOf(line: number): Place | undefined {
    let breaksLeft = line - 1
    for (const { text, place, verbatim } of this.pieces) {
      const breaks = [...text.text.matchAll(/\n/g)].filter(({ index }) => text.origins[index] === ORIGIN.template)
      const startsHere = breaksLeft < breaks.length || (breaksLeft === breaks.length && !text.text.endsWith('\n'))
      if (startsHere) return verbatim ? { ...place, line: place.line! + breaksLeft } : place
      breaksLeft -= breaks.length
    }
    return this.pieces.at(-1)?.place
  }
}
