export interface OperationName {
  service: string
  component: string | null
  action: string
  /** The name without its action. */
  entity: string
}

const LONGEST = { service: 20, component: 30, action: 20 }

/** The action follows the last `_`, and the service precedes the first. */
export function parseName(name: string): OperationName {
  const parts = name.split('_')
  return {
    service: parts[0]!,
    component: parts.length > 2 ? parts.slice(1, -1).join('_') : null,
    action: parts.at(-1)!,
    entity: parts.slice(0, -1).join('_'),
  }
}

export function entityName(service: string, component: string | null): string {
  return component === null ? service : `${service}_${component}`
}

/** Why the text cannot name an operation, if it cannot. */
export function nameFault(name: string): string | undefined {
  if (!name.includes('_')) return `"${name}" has no "_", so it names no service and action.`
  const parsed = parseName(name)
  for (const [part, longest] of Object.entries(LONGEST) as [keyof typeof LONGEST, number][]) {
    const text = parsed[part]
    if (text === '') return `The ${part} of "${name}" is empty.`
    if (text && text.length > longest) return `The ${part} of "${name}" is longer than ${longest} characters.`
  }
  return undefined
}
