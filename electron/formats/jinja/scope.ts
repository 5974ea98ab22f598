import { fail } from './fault.ts'
import { listOf, Namespace, type PyValue, Undefined } from './python/values.ts'
import type { Target } from './syntax/tree.ts'

export class Scope {
  readonly variables: Map<string, PyValue>
  private readonly outer: Scope | undefined
  private imported: Set<string> | undefined

  constructor(outer?: Scope, variables: Iterable<[string, PyValue]> = []) {
    this.outer = outer
    this.variables = new Map(variables)
  }

  get(name: string): PyValue {
    const own = this.variables.get(name)
    if (own !== undefined) return own
    return this.outer ? this.outer.get(name) : new Undefined(`"${name}" is undefined.`)
  }

  assign(target: Target, value: PyValue): this {
    if (target.typename === 'Symbol') {
      this.variables.set(target.value, value)
      this.imported?.delete(target.value)
    } else if (target.typename === 'Attribute') {
      const owner = this.get(target.target.value)
      if (!(owner instanceof Namespace)) fail('Only an attribute of a namespace() can be assigned to.')
      owner.attributes.set(target.name, value)
    } else {
      const [items, count] = [listOf(value), target.children.length]
      if (items.length !== count) fail(`Expected ${count} values to unpack but found ${items.length}.`)
      target.children.forEach((child, index) => this.assign(child, items[index]!))
    }
    return this
  }

  bindImported(name: string, value: PyValue): void {
    this.variables.set(name, value)
    this.imported = (this.imported ?? new Set()).add(name)
  }

  /** What a template that imports this one can see. */
  exported(): Map<string, PyValue> {
    return new Map([...this.variables].filter(([name]) => !name.startsWith('_') && !this.imported?.has(name)))
  }

  /** The variables as they are now, untouched by later assignments. */
  snapshot(): Scope {
    return new Scope(this.outer?.snapshot(), this.variables)
  }
}
