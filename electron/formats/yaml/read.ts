import { isUtf8 } from 'node:buffer'
import { readFileSync, statSync } from 'node:fs'
import { YAMLException, parseEvents, type Event } from 'js-yaml'
import { Refusal, describeProblem, type Problem } from '../../../shared/problem.ts'
import { entriesOf, keyText, type Mapping, type Value } from '../../../shared/value.ts'
import { Construction, MAX_DEPTH, YamlFault, type Offsets, type YamlDialect } from './construct.ts'
import { indentContinuationLines } from './continuation-lines.ts'

const MAX_SIZE = 20_000_000

export interface YamlOptions {
  /** The name that problems carry. */
  file?: string
  /** `pyyaml` unless given. */
  dialect?: YamlDialect
}

/** List positions and mapping keys, the latter as `keyText` spells them. */
export type YamlPath = readonly (string | number)[]

export interface YamlDocument {
  /** Null for an empty file. Aliases share one object, so never change it in place. */
  value: Value
  /** The line of the value at `path`, or of its nearest ancestor that exists. The first call parses the text again. */
  lineOf: (path: YamlPath) => number
}

const SYNTAX_REMEDIES: [reason: RegExp, remedy: string][] = [
  [/tab char/, 'Indent with spaces.'],
  [/alias node/, 'Put quotes around a value that starts with "*", as in \'*\'.'],
  [/maxDepth/, 'Flatten the data.'],
  [/non-printable|null byte/, 'Save the file as UTF-8 text without control characters.'],
  [/escape|hexadecimal/, 'Use single quotes, or double each backslash.'],
  [/quoted scalar|flow collection|deficient/, 'Close the quote or bracket that opens on or above this line.'],
]
const GENERAL_REMEDY = 'Check the indentation, and put quotes around a value that holds ": " or starts with "{{".'

function refusal(problem: Problem): Refusal {
  return new Refusal('invalid', describeProblem({ ...problem, remedy: undefined }), [problem])
}

function refuseIfTooLarge(size: number, file: string | undefined): void {
  if (size <= MAX_SIZE) return
  throw refusal({
    file,
    message: `The YAML is larger than ${MAX_SIZE / 1e6} MB.`,
    remedy: 'Split it into several files.',
  })
}

function lineFinder(text: string): (offset: number) => number {
  const starts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (match) => match.index + match[0].length)]
  return (offset) => {
    let [low, high] = [0, starts.length]
    while (high - low > 1) {
      const middle = (low + high) >> 1
      if (starts[middle]! <= offset) low = middle
      else high = middle
    }
    return low + 1
  }
}

/** The events refer to the `text` that comes with them, which may have gained indentation. */
export function parseYaml(text: string): { text: string; events: Event[] } {
  try {
    return { text, events: parseEvents(text, { maxDepth: MAX_DEPTH }) }
  } catch (error) {
    if (!(error instanceof YAMLException) || error.reason !== 'deficient indentation') throw error
    const indented = indentContinuationLines(text)
    return { text: indented, events: parseEvents(indented, { maxDepth: MAX_DEPTH }) }
  }
}

function construct(source: string, { file, dialect = 'pyyaml' }: YamlOptions, offsets?: Offsets): [Value, string] {
  let text = source
  try {
    const parsed = parseYaml(source)
    text = parsed.text
    return [new Construction(text, parsed.events, dialect, offsets).document(), text]
  } catch (error) {
    if (error instanceof YamlFault) {
      throw refusal({ file, line: lineFinder(text)(error.offset), message: error.message, remedy: error.remedy })
    }
    if (!(error instanceof YAMLException)) throw error
    const remedy = SYNTAX_REMEDIES.find(([reason]) => reason.test(error.reason))?.[1] ?? GENERAL_REMEDY
    throw refusal({ file, line: (error.mark?.line ?? 0) + 1, message: `Not valid YAML: ${error.reason}.`, remedy })
  }
}

function childOf(parent: Value[] | Mapping, step: string): Value | undefined {
  if (Array.isArray(parent)) return parent[Number(step)]
  return Object.hasOwn(parent, step) ? parent[step] : entriesOf(parent).find(([key]) => keyText(key) === step)?.[1]
}

function locator(source: string, options: YamlOptions): YamlDocument['lineOf'] {
  const offsets: Offsets = new WeakMap()
  const [root, text] = construct(source, options, offsets)
  const lineAt = lineFinder(text)
  const firstContent = Math.max(0, text.search(/^(?!---|%)[ \t]*[^\s#]/m))
  return (path) => {
    let [parent, offset]: [Value | undefined, number] = [root, firstContent]
    for (const step of path.map(String)) {
      if (typeof parent !== 'object' || parent === null) break
      offset = offsets.get(parent)?.get(step) ?? offset
      parent = childOf(parent, step)
    }
    return lineAt(offset)
  }
}

/** Reads one document as PyYAML does. A `Refusal` names the file, the line and the remedy. */
export function readYaml(text: string, options: YamlOptions = {}): YamlDocument {
  refuseIfTooLarge(text.length, options.file)
  const source = text.replace(/^\uFEFF/, '')
  let lineOf: YamlDocument['lineOf'] | undefined
  return { value: construct(source, options)[0], lineOf: (path) => (lineOf ??= locator(source, options))(path) }
}

/** The text of a UTF-8 file that exists. Problems name it `file`. */
export function readYamlText(path: string, file: string): string {
  refuseIfTooLarge(statSync(path).size, file)
  const bytes = readFileSync(path)
  if (!isUtf8(bytes)) throw refusal({ file, message: 'The file is not UTF-8 text.', remedy: 'Save it as UTF-8.' })
  return bytes.toString()
}

/** As `readYaml`, for a UTF-8 file that exists. Problems name it by `options.file`, or else by `path`. */
export function readYamlFile(path: string, { file = path, dialect }: YamlOptions = {}): YamlDocument {
  return readYaml(readYamlText(path, file), { file, dialect })
}
