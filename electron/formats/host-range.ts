import { Refusal } from '../../shared/problem.ts'
import { counted } from '../../shared/words.ts'

export const MOST_HOSTS_AT_ONCE = 100_000
const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'

interface Range {
  size: number
  at: (index: number) => string
}

/** Expands `db[01:20]`, `rack[a:c]-[0:8:2]` and the like as Ansible does. A name with no range is returned alone. */
export function expandHostRange(pattern: string, most = MOST_HOSTS_AT_ONCE): string[] {
  const refuse = (reason: string): never => {
    throw new Refusal('invalid', `The range in "${pattern}" ${reason}.`)
  }
  // Splitting on a captured group leaves literal text at even places and the inside of brackets at odd ones.
  const ranges = pattern.split(/\[([^[\]]*)\]/).map((part, index): Range => {
    if (index % 2 === 1) return readRange(part, refuse)
    return part.includes('[') ? refuse('has no closing bracket') : { size: 1, at: () => part }
  })
  if (ranges.some(({ size }) => size === 0)) return []
  if (ranges.reduce((total, { size }) => total * size, 1) > most) refuse(`gives more than ${counted(most, 'host')}`)
  return ranges.reduce(
    (heads, { size, at }) => heads.flatMap((head) => Array.from({ length: size }, (_, index) => head + at(index))),
    [''],
  )
}

function readRange(text: string, refuse: (reason: string) => never): Range {
  const [written, end, stepText = '1', extra] = text.split(':')
  if (end === undefined || extra !== undefined) return refuse('must be [begin:end] or [begin:end:step]')
  if (end === '') return refuse('has no end')
  if (!/^0*[1-9]\d*$/.test(stepText)) return refuse('needs a step of 1 or more')
  const begin = written || '0'
  const step = Number(stepText)
  const stepped = (first: number, last: number, spell: (place: number) => string): Range => ({
    size: Math.max(0, Math.floor((last - first) / step) + 1),
    at: (index) => spell(first + index * step),
  })

  if ([begin, end].every((bound) => /^[a-zA-Z]$/.test(bound))) {
    const [first, last] = [LETTERS.indexOf(begin), LETTERS.indexOf(end)]
    return first > last ? refuse('begins after its end') : stepped(first, last, (place) => LETTERS[place]!)
  }
  if (![begin, end].every((bound) => /^\d{1,15}$/.test(bound))) {
    return refuse('must run between two numbers of at most 15 digits, or between two letters')
  }
  const width = begin.length > 1 && begin.startsWith('0') ? begin.length : 0
  if (width > 0 && end.length !== width) return refuse('has a leading zero, so its begin and end must be equally long')
  return stepped(Number(begin), Number(end), (place) => String(place).padStart(width, '0'))
}
