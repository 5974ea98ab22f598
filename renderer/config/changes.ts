import type { ConfigView } from '../../shared/contract/config.ts'
import { flatten, type FlatValues } from '../../shared/form-fields.ts'

/** What the operator has changed in a form and not yet saved. */
export interface Changes {
  edits: FlatValues
  /** In a config host group: the paths that were made its own, or handed back to the owner. */
  toggled: ReadonlySet<string>
}

export const NO_CHANGES: Changes = { edits: new Map(), toggled: new Set() }

export function countChanges({ edits, toggled }: Changes): number {
  return toggled.union(edits).size
}

/** A path that is handed back shows the owner's value at once. */
export function toggleOverride({ parameters, overrides }: ConfigView, changes: Changes, path: string): Changes {
  const toggled = changes.toggled.symmetricDifference(new Set([path]))
  const edits = new Map(changes.edits)
  edits.delete(path)
  const inherited = flatten(parameters, overrides!.inherited).get(path)
  if (toggled.has(path) && overrides!.own.includes(path) && inherited !== undefined) edits.set(path, inherited)
  return { edits, toggled }
}
