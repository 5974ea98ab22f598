import { mappingOf, type Entry } from '../../../shared/value.ts'
import { refuse, type InventoryBuilder } from './builder.ts'
import { UNGROUPED } from './model.ts'
import { iniValue } from './python-literal.ts'

const SECTION = /^\[([^:\]\s]+)(?::(\w+))?\]\s*(?:#.*)?$/
const GROUP_NAME = /^([^:\]\s]+)\s*(?:#.*)?$/
const WORD_PART = /([ \t]+)|#.*|'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)|([^ \t#'"\\]+)|(.)/g
const YAML_REMEDY = 'If this file is YAML, give it a name that ends in .yml.'

/** Python's `shlex.split` with comments. */
function shellWords(line: string): string[] {
  if (!/['"\\#]/.test(line)) return line.split(/[ \t]+/)
  const words: string[] = []
  let open = false
  for (const [, space, single, double, escaped, plain, stray] of line.matchAll(WORD_PART)) {
    if (stray) refuse('A quote is not closed, or the line ends in a backslash.', 'Keep each host on one line.')
    const part = single ?? double?.replace(/\\(["\\])/g, '$1') ?? escaped ?? plain
    if (part !== undefined) words.push((open ? words.pop() : '') + part)
    open = space === undefined
  }
  return words
}

/** The text at fault is never quoted, since it may be part of a password. */
function assignment(text: string, remedy: string): [name: string, value: string] {
  const at = text.indexOf('=')
  return at < 0 ? refuse('Expected name=value.', remedy) : [text.slice(0, at), text.slice(at + 1)]
}

function readHostLine(builder: InventoryBuilder, group: string, line: string): void {
  const [entry = '', ...words] = shellWords(line)
  if (entry === '---' || entry.endsWith(':')) refuse(`"${entry}" cannot name a host.`, YAML_REMEDY)
  const vars = words.map((word): Entry => {
    const [name, text] = assignment(word, 'Put quotes around a value with spaces, and none around "=".')
    return [name, iniValue(text)]
  })
  builder.addHosts(entry, group, mappingOf(vars))
}

/** A group that was used before its own section. */
interface Pending {
  line: number
  /** Empty if it was used by a `:vars` section. */
  parents: string[]
}

class IniReader {
  readonly #builder: InventoryBuilder
  readonly #pending = new Map<string, Pending>()
  #group = UNGROUPED
  #kind = 'hosts'
  #line = 0

  constructor(builder: InventoryBuilder) {
    this.#builder = builder
  }

  read(text: string): void {
    const lineNumber = (): number => this.#line
    for (const line of text.split(/\r\n?|\n/).map((untrimmed) => untrimmed.trim())) {
      this.#line++
      if (line && line[0] !== '#' && line[0] !== ';') this.#builder.attempt(() => this.#readLine(line), lineNumber)
    }
    for (const [name, { line }] of this.#pending) {
      this.#builder.problems.push({
        file: this.#builder.source,
        line,
        message: `The group ${name} is not defined.`,
        remedy: `Add a section [${name}], or list the source that defines it before this one.`,
      })
    }
  }

  #readLine(line: string): void {
    const section = SECTION.exec(line)
    if (section) return this.#open(section[1]!, section[2] ?? 'hosts')
    if (line.startsWith('[') && line.endsWith(']')) {
      refuse(`${line} is not a valid section.`, 'Write [name], [name:vars] or [name:children], without spaces.')
    }
    if (this.#kind === 'hosts') readHostLine(this.#builder, this.#group, line)
    else if (this.#kind === 'children') this.#addChild(line)
    else if (this.#kind === 'vars') {
      const [name, text] = assignment(line, `Hosts belong in the section [${this.#group}].`)
      this.#builder.setGroupVariables(this.#group, mappingOf([[name.trim(), iniValue(text.trim())]]))
    }
  }

  #open(group: string, kind: string): void {
    this.#group = group
    this.#kind = kind
    if (!['hosts', 'children', 'vars'].includes(kind)) {
      refuse(`The section [${group}:${kind}] is of an unknown kind.`, 'Use :vars or :children.')
    }
    if (kind === 'vars' && !this.#builder.hasGroup(group) && !this.#pending.has(group)) {
      this.#pending.set(group, { line: this.#line, parents: [] })
    }
    this.#builder.addGroup(group)
    if (kind === 'vars') return
    const parents = this.#pending.get(group)?.parents ?? []
    this.#pending.delete(group)
    for (const parent of parents) this.#builder.addChild(parent, group)
  }

  #addChild(line: string): void {
    const child = GROUP_NAME.exec(line)?.[1] ?? refuse('Expected the name of a group.', 'Put one name on each line.')
    if (this.#builder.hasGroup(child)) return this.#builder.addChild(this.#group, child)
    if (!this.#pending.has(child)) this.#pending.set(child, { line: this.#line, parents: [] })
    this.#pending.get(child)!.parents.push(this.#group)
  }
}

export function readIni(builder: InventoryBuilder, text: string): void {
  new IniReader(builder).read(text)
}
