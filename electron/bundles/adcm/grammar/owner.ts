import type { Prototype, Requirement } from '../model.ts'
import { suggest, type Field } from './field.ts'

/** The components of each service in the bundle. */
export type ServiceIndex = ReadonlyMap<string, readonly string[]>

/** What the parts of a prototype need to know about it. */
export interface Owner extends Pick<Prototype, 'type' | 'name' | 'contractVersion' | 'venv'> {
  /** Absent when a definition file could not be read, since every reference into it would look wrong. */
  services?: ServiceIndex
}

export function isClusterSide({ type }: Pick<Owner, 'type'>): boolean {
  return type !== 'provider' && type !== 'host'
}

export function checkReference(field: Field, { service, component }: Requirement, { services }: Owner): void {
  if (!services) return
  const components = services.get(service)
  if (!components) {
    field.get('service').report(`The bundle has no service "${service}".`, suggest(service, [...services.keys()]))
  } else if (component !== undefined && !components.includes(component)) {
    field
      .get('component')
      .report(`The service "${service}" has no component "${component}".`, suggest(component, components))
  }
}
