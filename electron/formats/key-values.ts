/** A word ends at white space, unless that lies in quotes or in a Jinja block. */
const WORD = /(?:\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\\[^ \n]|[^ \n])+/gs
const ESCAPE = /\\(?:U[\da-fA-F]{8}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|[\\'"abfnrtv])/g
const NAMED_ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }
const ASSIGNMENT = /^(.+?)(?<!\\)=(.*)$/s
const QUOTED = /^(["'])(.*)(?<!\\)\1$/s

function unescaped(escape: string): string {
  const letter = escape[1]!
  return escape.length > 2 ? String.fromCodePoint(parseInt(escape.slice(2), 16)) : (NAMED_ESCAPES[letter] ?? letter)
}

/** Reads `a=1 b="two words"` as Ansible's `--extra-vars` does: every value is text, and other words set nothing. */
export function readKeyValues(text: string): [name: string, value: string][] {
  return (text.match(WORD) ?? []).flatMap((word): [string, string][] => {
    const [, name, value] = ASSIGNMENT.exec(word.replace(ESCAPE, unescaped)) ?? []
    return name === undefined ? [] : [[name.trim(), value!.trim().replace(QUOTED, '$2')]]
  })
}
