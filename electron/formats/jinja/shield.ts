import { randomBytes } from 'node:crypto'
import {
  entriesOf,
  isMapping,
  kindOf,
  mappingOf,
  sameValue,
  unsafe,
  type Value,
  wrappedText,
} from '../../../shared/value.ts'
import { unescaped } from './python/escapes.ts'
import { holdsData, ORIGIN, Text } from './python/text.ts'

/** Data that a YAML reader may see although it can affect layout. It counts only if the structure stays the same. */
export type Exposure = { emptyStrings: boolean; indentedLines: boolean }

/** Words, paths, numbers and times, which mean the same wherever they stand and may need YAML's typing. */
const HARMLESS = /^[-+]?\.?\w(?:[\w./+-]|(?<=\d)[: ](?=\d)){0,200}$/
/** A stretch of origins: see `ORIGIN`. `g` stands for an empty string of the data. */
const STRETCH = { indentedLinesHidden: /t+|[dgi]+|q[ef]+q|[efq]+/g, indentedLinesShown: /[ti]+|[dg]+|q[ef]+q|[efq]+/g }
const GAP = 'g'

function withGapsMarked(rendered: Text): Text {
  return Text.join(rendered.around(rendered.gaps.map((index) => ({ 0: '', index }))), Text.of(' ', GAP))
}

/** Without the marks of gaps, and without indentation that was meant for the YAML reader. */
function content(text: string, origins: string): Text {
  const stretches = Array.from(origins.matchAll(/d+|i+|e+|f+|q+/g), ({ 0: run, index }) => {
    const stretch = text.slice(index, index + run.length)
    return Text.of(run.startsWith(ORIGIN.indented) ? stretch.replace(/[^\n]/g, '') : stretch, run.charAt(0))
  })
  return Text.join(stretches)
}

function opensTemplateWithData({ text, origins }: Text): boolean {
  return text.matchAll(/\{(?=[{%#])/g).some(({ index }) => holdsData(origins.slice(index, index + 2)))
}

/**
 * Keeps context data away from the YAML reader: `hide` writes a placeholder for each stretch of it that is not
 * harmless, and `restore` puts the text back into the strings that the reader made.
 */
export class Shield {
  private readonly rendered: Text
  private readonly prefix = `data${randomBytes(6).toString('hex')}x`
  private readonly placeholder = new RegExp(`('?)${this.prefix}(\\d+)x('?)`, 'g')
  private readonly hidden: Text[] = []

  constructor(rendered: Text) {
    this.rendered = withGapsMarked(rendered)
  }

  /** The exposures that would change what `hide` writes, the widest first. */
  exposures(): Exposure[] {
    const choices = (origin: string): boolean[] => (this.rendered.origins.includes(origin) ? [true, false] : [false])
    return choices(ORIGIN.indented)
      .flatMap((indentedLines) => choices(GAP).map((emptyStrings) => ({ emptyStrings, indentedLines })))
      .slice(0, -1)
  }

  hide(exposure?: Exposure): string {
    const { text, origins } = this.rendered
    const stretches = exposure?.indentedLines ? STRETCH.indentedLinesShown : STRETCH.indentedLinesHidden
    return origins.replace(stretches, (run: string, index: number) => {
      const stretch = text.slice(index, index + run.length)
      if (run.startsWith(ORIGIN.template) || (exposure?.indentedLines && run.startsWith(ORIGIN.indented)))
        return stretch
      // A folded scalar keeps the breaks around a line that is indented further.
      const startsLine = exposure?.indentedLines && origins[index - 1] === ORIGIN.indented
      const margin = startsLine ? Math.max(stretch.search(/[^ ]/), 0) : 0
      const data = content(stretch.slice(margin), run.slice(margin))
      const shown = HARMLESS.test(data.text) || (data.text === '' && exposure?.emptyStrings)
      return stretch.slice(0, margin) + (shown ? data.text : this.placeholderFor(data))
    })
  }

  private placeholderFor(data: Text): string {
    const placeholder = `${this.prefix}${this.hidden.push(data) - 1}x`
    return this.isQuoted(data) ? `'${placeholder}'` : placeholder
  }

  /** Python quotes a string that holds an apostrophe differently. The reader always sees the usual quotes. */
  private isQuoted(data: Text): boolean {
    return /^q[ef]+q$/.test(data.origins)
  }

  /** Whether two readings differ in nothing but the scalars in which the first holds data. */
  sameStructure(guarded: Value, exposed: Value): boolean {
    if (typeof guarded === 'string' && guarded.includes(this.prefix))
      return !Array.isArray(exposed) && !isMapping(exposed)
    if (isMapping(guarded) && isMapping(exposed)) return this.sameStructure(entriesOf(guarded), entriesOf(exposed))
    if (!Array.isArray(guarded) || !Array.isArray(exposed)) return sameValue(guarded, exposed)
    return (
      guarded.length === exposed.length && guarded.every((item, index) => this.sameStructure(item, exposed[index]!))
    )
  }

  restore(value: Value): Value {
    if (typeof value === 'string') {
      const restored = this.restoreText(value)
      return opensTemplateWithData(restored) ? unsafe(restored.text) : restored.text
    }
    if (typeof value !== 'object' || value === null) return value
    if (Array.isArray(value)) return value.map((item) => this.restore(item))
    if (kindOf(value) !== 'mapping') return { [Object.keys(value)[0]!]: this.restoreText(wrappedText(value)).text }
    const restoreKey = (key: Value): Value => (typeof key === 'string' ? this.restoreText(key).text : key)
    return mappingOf(entriesOf(value).map(([key, item]) => [restoreKey(key), this.restore(item)]))
  }

  private restoreText(scalar: string): Text {
    return Text.of(scalar).replace(this.placeholder, (_, [whole, before = '', id, after = '']) => {
      const data = this.hidden[Number(id)]!
      // A literal's escapes are undone when the reader took its quotes as its own, leaving nothing else.
      if (whole === scalar && !before && !after && /^q?[ef]+q?$/.test(data.origins)) {
        return (this.isQuoted(data) ? data.slice(1, data.text.length - 1) : data).map(unescaped)
      }
      return this.isQuoted(data) && before && after ? data : Text.join([before, data, after])
    })
  }

  /** For messages, which must not repeat data: it may be a secret. */
  masked(message: string): string {
    return message.replace(this.placeholder, '$1…$3')
  }
}
