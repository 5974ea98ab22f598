import { fail } from '../fault.ts'
import { equal } from '../python/comparison.ts'
import { type Call, callable, Instance, type PyValue, Undefined } from '../python/values.ts'

/** Items that are read only as far as they are needed, so that a loop's filter sees what earlier passes changed. */
export class LoopItems {
  private readonly source: Iterator<PyValue>
  private readonly read: PyValue[] = []
  private lastChange: PyValue | undefined

  constructor(source: Iterable<PyValue>) {
    this.source = source[Symbol.iterator]()
  }

  at(index: number): PyValue | undefined {
    while (this.read.length <= index) {
      const next = this.source.next()
      if (next.done) break
      this.read.push(next.value)
    }
    return this.read[index]
  }

  private get length(): number {
    this.at(Infinity)
    return this.read.length
  }

  private neighbour(index: number): PyValue {
    const found = this.at(index)
    return found === undefined ? new Undefined('The loop has no such item.') : found
  }

  private changed({ positional }: Call): boolean {
    const changed = this.lastChange === undefined || !equal(this.lastChange, positional)
    this.lastChange = positional
    return changed
  }

  /** The `loop` variable of one pass. */
  variable(index: number, depth: number, recurse: (call: Call) => PyValue): Instance {
    const cycle = ({ positional }: Call): PyValue =>
      positional.length > 0 ? positional[index % positional.length]! : fail('loop.cycle needs at least one item.')
    const compute = (name: string): PyValue | undefined => {
      switch (name) {
        case 'index':
          return BigInt(index + 1)
        case 'index0':
          return BigInt(index)
        case 'revindex':
          return BigInt(this.length - index)
        case 'revindex0':
          return BigInt(this.length - index - 1)
        case 'length':
          return BigInt(this.length)
        case 'depth':
          return BigInt(depth + 1)
        case 'depth0':
          return BigInt(depth)
        case 'first':
          return index === 0
        case 'last':
          return this.at(index + 1) === undefined
        case 'previtem':
          return this.neighbour(index - 1)
        case 'nextitem':
          return this.neighbour(index + 1)
        case 'cycle':
          return callable(cycle)
        case 'changed':
          return callable((call) => this.changed(call))
        default:
          return undefined
      }
    }
    return new Instance('loop', { get: compute }, recurse)
  }
}
