const NAMED: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', '\n': '' }
const PYTHON_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '\\': '\\\\', "'": "\\'" }
const ESCAPE = /\\(?:(x\p{AHex}{2}|u\p{AHex}{4}|U00(?:0\p{AHex}|10)\p{AHex}{4})|([0-7]{1,3})|([abfnrtv\n\\'"]))/gu

/** Reads the escapes of a Python or JSON string. An unknown one keeps its backslash, as in Python. */
export function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, hexadecimal?: string, octal?: string, character: string = '') => {
    if (hexadecimal) return String.fromCodePoint(parseInt(hexadecimal.slice(1), 16))
    return octal ? String.fromCodePoint(parseInt(octal, 8)) : (NAMED[character] ?? character)
  })
}

function codeEscape(letter: string, digits: number, character: string): string {
  return `\\${letter}${character.codePointAt(0)!.toString(16).padStart(digits, '0')}`
}

/** The inside of a string as `repr` writes it between the given quotes. */
export function pythonEscaped(text: string, quote: string): string {
  return text.replace(/(?! )[\\'\p{C}\p{Z}]/gu, (character) => {
    if (character === "'" && quote !== "'") return character
    if (character.length > 1) return codeEscape('U', 8, character)
    return (
      PYTHON_ESCAPES[character] ?? (character > '\xff' ? codeEscape('u', 4, character) : codeEscape('x', 2, character))
    )
  })
}

/** The inside of a string as Jinja's `tojson` writes it: ASCII, and safe in HTML. */
export function jsonEscaped(text: string): string {
  return JSON.stringify(text)
    .slice(1, -1)
    .replace(/[<>&'\x7f-\uffff]/g, (character) => codeEscape('u', 4, character))
}
