import { entriesOf, floatOf, integerOf, isMapping, keyText, mappingOf, toAnsibleJson, type Value } from './value.ts'

/** A number as an operator types it, or undefined. */
export function parseNumber(text: string, type: 'integer' | 'float'): Value | undefined {
  if (type === 'integer') return /^\s*[+-]?\d+\s*$/.test(text) ? integerOf(BigInt(text)) : undefined
  return /^\s*[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?\s*$/i.test(text) ? floatOf(Number(text)) : undefined
}

/** Like `JSON.parse`, but floats stay floats, large integers stay exact and keys keep their order. */
export function parseJson(text: string): Value {
  // First as it is, so that an error's position is true. Then with a letter before each key, which stops reordering.
  JSON.parse(text)
  const marked = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?/g, (token, colon) =>
    colon ? `"k${token.slice(1)}` : token,
  )
  return JSON.parse(marked, (_key: string, item: Value, context?: { source: string }) => {
    if (typeof item === 'number') return parseNumber(context!.source, 'integer') ?? floatOf(item)
    if (typeof item !== 'object' || item === null || Array.isArray(item)) return item
    return mappingOf(Object.entries(item).map(([key, member]) => [key.slice(1), member]))
  })
}

/** Indented JSON that `parseJson` reads back. */
export function formatJson(subject: Value, indent = ''): string {
  const inner = `${indent}  `
  const block = (open: string, lines: string[], close: string): string =>
    lines.length === 0 ? open + close : `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}`
  if (Array.isArray(subject))
    return block(
      '[',
      subject.map((item) => formatJson(item, inner)),
      ']',
    )
  if (!isMapping(subject)) return toAnsibleJson(subject)
  const lines = entriesOf(subject).map(([key, item]) => `${JSON.stringify(keyText(key))}: ${formatJson(item, inner)}`)
  return block('{', lines, '}')
}
