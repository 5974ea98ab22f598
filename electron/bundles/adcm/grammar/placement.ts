import type { ComponentName, Constraint, Prototype, Requirement } from '../model.ts'
import type { Field } from './field.ts'
import { checkReference, type Owner } from './owner.ts'

export function readConstraint(field: Field): Constraint {
  const items = field.items()
  if (Array.isArray(field.value) && (items.length < 1 || items.length > 2)) {
    field.report('A constraint has one or two entries.', 'Write, for example, [1], [1, 3], [0, +] or [1, odd].')
  }
  const [first, second] = items.map((item) =>
    typeof item.value === 'string' ? item.oneOf(['+', 'odd']) : item.ofKind('integer'),
  )
  if (items.length === 1 && first === '+') return { kind: 'all' }
  if (items.length === 1 && first === 'odd') return { kind: 'odd', min: 1 }
  if (typeof first !== 'number') return { kind: 'range', min: 0 }
  if (second === 'odd') return { kind: 'odd', min: first }
  if (second === '+') return { kind: 'range', min: first }
  return { kind: 'range', min: first, max: typeof second === 'number' ? second : first }
}

/** `service` is the owner itself, or the service that it belongs to. */
export function readRequires(field: Field, owner: Owner, service: string): Requirement[] {
  const ownComponent = owner.type === 'component' ? owner.name : undefined
  return field.items().flatMap((item) => {
    const isMapping = ownComponent ? item.has([], ['service', 'component']) : item.has(['service'], ['component'])
    const required = item.get('service').text() ?? (ownComponent && service)
    if (!isMapping || required === undefined) return []
    const requirement = { service: required, component: item.get('component').text() }
    if (requirement.service === service && requirement.component === ownComponent) {
      return item.report(`The ${owner.type} requires itself.`, 'Remove this entry.') ?? []
    }
    checkReference(item, requirement, owner)
    return requirement
  })
}

export function readBoundTo(field: Field, owner: Owner, ownService: string): ComponentName | undefined {
  if (!field.has(['service', 'component'])) return undefined
  const [service = '', component = ''] = [field.get('service').text(), field.get('component').text()]
  if (service !== ownService || component !== owner.name) return { service, component }
  return field.report('The component is bound to itself.', 'Name another component, or remove "bound_to".')
}

/** Only a requirement that names a component orders anything: it leads to that component and to its service. */
export function checkRequirementCycles(definitions: ReadonlyMap<Prototype, Field>): void {
  const byName = new Map([...definitions.keys()].map((prototype) => [`${prototype.type} ${prototype.key}`, prototype]))
  const visited = new Set<Prototype>()
  const trail: Prototype[] = []
  const visit = (prototype: Prototype): void => {
    if (visited.has(prototype)) {
      if (!trail.includes(prototype)) return
      const cycle = [...trail.slice(trail.indexOf(prototype)), prototype].map(({ key }) => key).join(' → ')
      const closing = definitions.get(trail.at(-1)!)!.get('requires')
      return closing.report(`The requirements form a cycle: ${cycle}.`, 'Remove one of them.')
    }
    visited.add(prototype)
    trail.push(prototype)
    for (const { service, component } of prototype.requires) {
      const names = component === undefined ? [] : [`service ${service}`, `component ${service}.${component}`]
      names.flatMap((name) => byName.get(name) ?? []).forEach(visit)
    }
    trail.pop()
  }
  for (const prototype of definitions.keys()) visit(prototype)
}
