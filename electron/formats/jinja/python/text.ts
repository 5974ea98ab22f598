import { refuseLongText, reserveCharacters } from '../limits.ts'

/** Where a character came from, as one letter so that a string can hold the origins of another. */
export const ORIGIN = {
  template: 't',
  data: 'd',
  /** A line break of the data that `indent` has indented, with that indentation. */
  indented: 'i',
  /** Data inside a string literal that `tojson` or the printing of a list wrote. */
  escapedData: 'e',
  /** The template's own text inside such a literal. */
  escapedTemplate: 'f',
  /** The double quotes that Python chooses for such a literal because the data holds an apostrophe. */
  chosenQuote: 'q',
}
const SURROGATE = /[\ud800-\udfff]/

export type Match = { 0: string; index: number }

export function holdsData(origins: string): boolean {
  return /[^tf]/.test(origins)
}

/** A Python string that remembers which of its characters came from the context. Offsets count UTF-16 units. */
export class Text {
  readonly text: string
  readonly origins: string
  /** The offsets at which an empty string of the context stands. */
  readonly gaps: number[]
  /** Whether Jinja would hold it as `Markup`, which escapes what is added to it. */
  readonly markup: boolean

  private constructor(text: string, origins: string, gaps: number[] = [], markup = false) {
    this.text = text
    this.origins = origins
    this.gaps = gaps
    this.markup = markup
  }

  static of(text: string, origin = ORIGIN.template): Text {
    reserveCharacters(text.length)
    return new Text(text, origin.repeat(text.length), text === '' && origin === ORIGIN.data ? [0] : [])
  }

  static join(parts: Iterable<Text | string>, separator?: Text | string): Text {
    let [text, origins, started] = ['', '', false]
    const gaps: number[] = []
    const append = (piece: Text | string): void => {
      const part = typeof piece === 'string' ? Text.of(piece) : piece
      for (const gap of part.gaps) if (gaps.at(-1) !== text.length + gap) gaps.push(text.length + gap)
      text += part.text
      origins += part.origins
      refuseLongText(text.length)
    }
    for (const part of parts) {
      if (started && separator) append(separator)
      started = true
      append(part)
    }
    reserveCharacters(text.length)
    return new Text(text, origins, gaps)
  }

  get hasData(): boolean {
    return this.gaps.length > 0 || holdsData(this.origins)
  }

  /** In code points, as Python counts. */
  get length(): number {
    return SURROGATE.test(this.text) ? Array.from(this.text).length : this.text.length
  }

  asMarkup(markup = true): Text {
    return new Text(this.text, this.origins, this.gaps, markup)
  }

  /** New text that counts as data if any of this does. */
  derive(text: string): Text {
    return Text.of(text, this.hasData ? ORIGIN.data : ORIGIN.template)
  }

  slice(start: number, end = this.text.length): Text {
    const text = this.text.slice(start, end)
    const emptiedData = text === '' && holdsData(this.origins.slice(Math.max(start - 1, 0), start + 1))
    const gaps = this.gaps.filter((gap) => gap >= start && gap <= end).map((gap) => gap - start)
    return new Text(text, this.origins.slice(start, end), emptiedData ? [0] : gaps, this.markup)
  }

  repeat(count: number): Text {
    reserveCharacters(this.text.length * count)
    if (count === 0 || this.text === '') return this.slice(0, 0)
    return new Text(this.text.repeat(count), this.origins.repeat(count), [], this.markup)
  }

  characters(): Text[] {
    return Array.from(this.text.matchAll(/./gsu), (found) => this.sliceOf(found))
  }

  sliceOf(found: Match): Text {
    return this.slice(found.index, found.index + found[0].length)
  }

  /** Rewrites each stretch that has one origin. */
  map(rewrite: (text: string) => string, reorigin = (origin: string): string => origin): Text {
    const stretches = Array.from(this.origins.matchAll(/t+|d+|i+|e+|f+|q+/g), ({ 0: run, index }) =>
      Text.of(rewrite(this.text.slice(index, index + run.length)), reorigin(run.charAt(0))),
    )
    const { text, origins } = Text.join(stretches)
    return new Text(text, origins, text.length === this.text.length ? this.gaps : [], this.markup)
  }

  /** Replaces up to `count` matches of a global pattern. */
  replace(pattern: RegExp, replacement: (piece: Text, found: RegExpExecArray) => Text, count = Infinity): Text {
    const parts: Text[] = []
    let position = 0
    for (const found of this.text.matchAll(pattern).take(count)) {
      if (found.index > position) parts.push(this.slice(position, found.index))
      parts.push(replacement(this.sliceOf(found), found))
      position = found.index + found[0].length
    }
    if (position < this.text.length || parts.length === 0) parts.push(this.slice(position))
    const result = Text.join(parts)
    return (result.text === '' ? this.derive('') : result).asMarkup(this.markup)
  }

  /** The pieces around the given matches. */
  around(matches: Iterable<Match>): Text[] {
    const pieces: Text[] = []
    let position = 0
    for (const found of matches) {
      pieces.push(this.slice(position, found.index))
      position = found.index + found[0].length
    }
    return [...pieces, this.slice(position)]
  }
}
