import { fail, unsupported } from '../fault.ts'
import { reserveItems } from '../limits.ts'
import { entriesFrom } from '../python/collection-methods.ts'
import { takes } from '../python/signature.ts'
import { Text } from '../python/text.ts'
import {
  asInteger,
  asText,
  type Call,
  callable,
  Dict,
  Instance,
  Namespace,
  type PyValue,
  Sequence,
} from '../python/values.ts'

function range({ positional, named }: Call): Sequence {
  if (named.size > 0 || positional.length < 1 || positional.length > 3) fail('A range takes one to three integers.')
  const [start = 0, stop = 0, step = 1] = (positional.length === 1 ? [0n, ...positional] : positional).map(asInteger)
  if (step === 0) fail('The step of a range cannot be zero.')
  const length = Math.max(Math.ceil((stop - start) / step), 0)
  reserveItems(length)
  if (![start, stop, stop - start].every(Number.isSafeInteger)) unsupported('a range of such large integers')
  return new Sequence(
    'range',
    Array.from({ length }, (_, index) => BigInt(start + index * step)),
  )
}

function namespace(call: Call): Instance {
  return new Namespace(entriesFrom(call).map(([name, item]) => [asText(name).text, item]))
}

function cycler({ positional: items }: Call): Instance {
  if (items.length === 0) fail('A cycler needs at least one item.')
  let position = 0
  const reset = (): null => {
    position = 0
    return null
  }
  const methods = new Map([
    ['next', callable(() => items[position++ % items.length]!)],
    ['reset', callable(reset)],
  ])
  return new Instance('cycler', {
    get: (name) => (name === 'current' ? items[position % items.length] : methods.get(name)),
  })
}

const joiner = takes<null>('sep?', (_, separator = Text.of(', ')) => {
  let calls = 0
  return callable(() => (calls++ > 0 ? separator : Text.of('')))
})

export const GLOBALS: [string, PyValue][] = Object.entries({
  range: callable(range),
  namespace: callable(namespace),
  cycler: callable(cycler),
  joiner: callable((call) => joiner(null, call)),
  dict: callable((call) => new Dict(entriesFrom(call))),
  lipsum: callable(() => unsupported('lipsum')),
})
