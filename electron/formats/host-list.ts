import { Refusal, type Problem } from '../../shared/problem.ts'
import { counted } from '../../shared/words.ts'
import { expandHostRange, MOST_HOSTS_AT_ONCE } from './host-range.ts'

const LONGEST_ENTRY = 300

/** The names in pasted text, each once and in order, with ranges expanded. */
export function readHostList(text: string): { names: string[]; problems: Problem[] } {
  const names = new Set<string>()
  const problems: Problem[] = []
  let expandedCount = 0
  for (const entry of text.replace(/#.*/g, '').match(/[^\s,;"']+/g) ?? []) {
    try {
      const expanded = expandEntry(entry)
      expandedCount += expanded.length
      for (const name of expanded) names.add(name)
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      problems.push({ message: error.message })
    }
    if (expandedCount + problems.length > MOST_HOSTS_AT_ONCE) {
      return {
        names: [],
        problems: [{ message: `At most ${counted(MOST_HOSTS_AT_ONCE, 'host')} can be added at once.` }],
      }
    }
  }
  return { names: [...names], problems }
}

function expandEntry(entry: string): string[] {
  if (entry.length > LONGEST_ENTRY)
    throw new Refusal('invalid', `"${entry.slice(0, 40)}…" is too long for a host name.`)
  const names = expandHostRange(entry)
  if (names.length === 0) throw new Refusal('invalid', `The range in "${entry}" begins after its end.`)
  return names
}
