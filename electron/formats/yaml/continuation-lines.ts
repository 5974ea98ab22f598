const QUOTED = String.raw`"(?:[^"\\]|\\[^])*"|'(?:[^']|'')*'`
const PROPERTIES = String.raw`(?:[&!]\S*(?:[ \t]+|$))*`
const ONE_LINE_KEY = String.raw`(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\n]|'')*'|[^\s"'[{#](?:(?! #).)*?)[ \t]*:(?:[ \t]+|$)`
/** What precedes the value on a line: indentation, list dashes, a key, anchors and tags. */
const LINE_HEAD = new RegExp(`( *)((?:[-?:](?: +|$))*)(${PROPERTIES}${ONE_LINE_KEY})?${PROPERTIES}`, 'my')
const FLOW_TOKEN = new RegExp(
  String.raw`${QUOTED}|#.*|[[\]{}]|[&!][^\s,[\]{}]*|[^\s,:[\]{}](?:[^\s,:[\]{}]|:(?![\s"'[{])|\s+(?=[^\s#]))*`,
  'g',
)

/** Where the quoted text or bracketed collection that opens at `start` ends. */
function flowEnd(text: string, start: number): number {
  let open = 0
  FLOW_TOKEN.lastIndex = start
  for (let token; (token = FLOW_TOKEN.exec(text));) {
    if (token[0] === '[' || token[0] === '{') open++
    else if (token[0] === ']' || token[0] === '}') open--
    if (open === 0) return FLOW_TOKEN.lastIndex
  }
  return text.length
}

/**
 * PyYAML lets quoted text and bracketed collections continue at any indentation, and real files put a closing bracket
 * under its key. js-yaml refuses that, so those lines are indented for it. Values and line numbers stay the same.
 */
export function indentContinuationLines(text: string): string {
  let result = ''
  let parentColumn = -1
  let inScalar = false
  for (let start = 0; start < text.length;) {
    LINE_HEAD.lastIndex = start
    const [head, indent = '', dashes = '', key] = LINE_HEAD.exec(text)!
    const valueStart = start + head.length
    const opener = text.charAt(valueStart)
    const isBlank = head === indent && /[\r\n]/.test(opener)
    let end = start
    if (!isBlank && !(inScalar && indent.length > parentColumn) && !/^(?:---|%)/.test(text.slice(start, start + 3))) {
      if (key) parentColumn = indent.length + dashes.length
      else if (dashes) parentColumn = indent.length + dashes.trimEnd().length - 1
      inScalar = /[^\s"'[{#]/.test(opener)
      if (/["'[{]/.test(opener)) end = flowEnd(text, valueStart)
    }
    const next = text.indexOf('\n', end) + 1 || text.length
    result += text.slice(start, end).replaceAll('\n', `\n${' '.repeat(parentColumn + 1)}`) + text.slice(end, next)
    start = next
  }
  return result
}
