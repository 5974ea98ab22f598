export const MASK = '********'
/** A shorter secret is masked only as a whole word, or it would riddle the log. */
const SHORTEST_ANYWHERE = 4

export type Mask = (text: string) => string

const asJson = (text: string): string => JSON.stringify(text).slice(1, -1)
const hex = (character: string, digits: number): string => character.charCodeAt(0).toString(16).padStart(digits, '0')

/** The ways in which Ansible, Python, YAML and shells print a text. */
const SPELLINGS: Mask[] = [
  (text) => text,
  asJson,
  (text) => asJson(text).replace(/[\u007f-\uffff]/g, (character) => `\\u${hex(character, 4)}`),
  (text) => asJson(text).replaceAll('\\"', '"'),
  (text) => asJson(text).replaceAll('\\"', '"').replaceAll("'", "\\'"),
  (text) => asJson(Buffer.from(text).toString('latin1')).replace(/[\u007f-\u00ff]/g, (byte) => `\\x${hex(byte, 2)}`),
  (text) => text.replaceAll("'", "''"),
  (text) => text.replaceAll("'", `'"'"'`),
]

function spell(texts: Iterable<string>): Set<string> {
  return new Set([...texts].flatMap((text) => SPELLINGS.map((spelling) => spelling(text))))
}

/** Output is masked a line at a time, so each line of a longer secret counts as a secret too. */
function partsOf(secret: string): string[] {
  const lines = secret.split(/[\r\n]+/).map((line) => line.trim())
  return [secret.trim(), ...lines.filter((line) => line.length >= SHORTEST_ANYWHERE)]
}

function patternOf(text: string): string {
  const literal = text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
  // The look-behind also keeps a secret of digits from breaking a colour code.
  return text.length < SHORTEST_ANYWHERE ? `(?<!\\w|\\x1b\\[[\\d;]*)${literal}(?!\\w)` : literal
}

export function createMask(secrets: readonly string[]): Mask {
  // Spelled twice, for a result that quotes a command's own quoted output.
  const texts = [...spell(spell(new Set(secrets.flatMap(partsOf))))].filter(Boolean)
  if (texts.length === 0) return (text) => text
  const longestFirst = texts.sort((left, right) => right.length - left.length)
  const pattern = new RegExp(longestFirst.map(patternOf).join('|'), 'g')
  return (text) => text.replace(pattern, MASK)
}
