import { Refusal } from '../../../shared/problem.ts'
import { compilePythonRegex } from '../python-regex.ts'
import { parseAddress } from './address.ts'
import { hostsOfGroup, indexGroups } from './groups.ts'
import { ALL, type Inventory } from './model.ts'

const LOCAL_NAMES = ['localhost', '127.0.0.1', '::1']
const SUBSCRIPT = /^(.+)\[(?:(-?\d+)|(\d+)[:-](\d*))\]$/
const GLOB_PART = /\*+|\?|\[(!?)(\]?[^\]]*)\]|./gs

/** The hosts that a pattern or a list of patterns selects, in Ansible's order. */
export type HostMatcher = (pattern: string | readonly string[]) => string[]

/** Commas separate terms. Without one, colons do, except in an address or a subscript. */
function termsOf(pattern: string): string[] {
  const whole = pattern.includes(',') || parseAddress(pattern)
  const terms = whole ? pattern.split(',') : (pattern.match(/(?:[^\s:[\]]|\[[^\]]*\])+/g) ?? [])
  return terms.map((term) => term.trim()).filter(Boolean)
}

/** Python's `fnmatch`, as a Python regular expression. */
export function globExpression(glob: string): string {
  const body = glob.replace(GLOB_PART, (part, negated?: string, set?: string) => {
    if (set) return `[${negated ? '^' : ''}${set.replace(/[\\[\]^]/g, '\\$&')}]`
    return part[0] === '*' ? '.*' : part === '?' ? '.' : part.replace(/[\\^$.+()[\]{}|]/g, '\\$&')
  })
  return `${body}\\Z`
}

function subscripted(hosts: string[], term: string, [, , single, start, end]: RegExpExecArray): string[] {
  if (hosts.length === 0) return hosts
  // Ansible takes a range that ends at 0 for its start alone.
  if (!single && (end === '' || Number(end) > 0)) return hosts.slice(Number(start), end ? Number(end) + 1 : undefined)
  const host = hosts.at(Number(single ?? start))
  if (host !== undefined) return [host]
  throw new Refusal('invalid', `The pattern ${term} asks for a host beyond the ${hosts.length} that match.`)
}

/** Make one matcher for many patterns: it remembers what each term selects. */
export function hostMatcher(inventory: Inventory): HostMatcher {
  const groups = indexGroups(inventory)
  const hosts = new Set(inventory.hosts.map(({ name }) => name))
  const remembered = new Map<string, string[]>()

  function enumerate(expression: string): string[] {
    const isRegex = expression.startsWith('~')
    const regex =
      (isRegex || /[*?[]/.test(expression)) &&
      compilePythonRegex(isRegex ? expression.slice(1) : globExpression(expression))
    const among = (names: ReadonlySet<string> | typeof groups): string[] =>
      regex ? regex.matching([...names.keys()]) : names.has(expression) ? [expression] : []
    const matchingGroups = among(groups)
    const alsoHosts = matchingGroups.length === 0 || regex || expression.includes('.')
    const found = [
      ...matchingGroups.flatMap((group) => hostsOfGroup(groups, group)),
      ...(alsoHosts ? among(hosts) : []),
    ]
    if (found.length > 0 || !LOCAL_NAMES.includes(expression)) return found
    return [inventory.hosts.find(({ name }) => LOCAL_NAMES.includes(name))?.name ?? expression]
  }

  function select(term: string): string[] {
    if (!remembered.has(term)) {
      const subscript = term.startsWith('~') ? null : SUBSCRIPT.exec(term)
      remembered.set(term, subscript ? subscripted(enumerate(subscript[1]!), term, subscript) : enumerate(term))
    }
    return remembered.get(term)!
  }

  return (pattern) => {
    const terms = [pattern].flat().flatMap(termsOf)
    const marked = (mark: string): Set<string>[] =>
      terms.filter((term) => term.startsWith(mark)).map((term) => new Set(select(term.slice(1))))
    const plain = terms.filter((term) => !/^[&!]/.test(term))
    const union = (plain.length > 0 ? plain : [ALL]).flatMap((term) => (hosts.has(term) ? [term] : select(term)))
    const [required, excluded] = [marked('&'), new Set(marked('!').flatMap((set) => [...set]))]
    return [...new Set(union)].filter((host) => !excluded.has(host) && required.every((set) => set.has(host)))
  }
}
