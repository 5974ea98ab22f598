// oxlint-disable no-control-regex

// Hosts write the logs, so nothing in them may move a cursor, set a title, reach a clipboard or reorder what is shown.

const COLOUR = /\x1b\[[\d;]*m/
const CONTROL_SEQUENCE = /\x1b\[[0-?]*[ -/]*[@-~]/
const COMMAND_STRING = /\x1b[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)/
const SHORT_ESCAPE = /\x1b[ -/]*[0-~]/
const CONTROL_CHARACTER = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/
const ESCAPES = new RegExp(
  `(${COLOUR.source})|${[CONTROL_SEQUENCE, COMMAND_STRING, SHORT_ESCAPE, CONTROL_CHARACTER].map(({ source }) => source).join('|')}`,
  'g',
)

/** Only text, tabs, line breaks and colour codes are left. */
export function withColourOnly(text: string): string {
  return text.replace(ESCAPES, '$1')
}

export function plainText(text: string): string {
  return text.replace(ESCAPES, '')
}
