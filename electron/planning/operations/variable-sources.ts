import { toAnsibleJson } from '../../../shared/value.ts'
import { needsYaml } from '../../ansible/inventory/job-inventory.ts'
import { writeYaml } from '../../formats/yaml/write.ts'
import type { Store } from '../../store/store.ts'
import type { Snapshot } from '../../topology/tdp-variables/files.ts'
import { runVariables } from '../../topology/tdp-variables/for-run.ts'

interface VariableSources {
  /** Inventory files that set `tdp_auto_*`, by path. */
  sources: Record<string, string>
  secrets: string[]
}

/** A real site has a megabyte of them, and every job of a run gets the same. */
const written = new WeakMap<Snapshot, VariableSources>()

/** Ansible reads JSON many times faster. YAML carries the variables in which JSON would turn something into text. */
function writeSources(store: Store, clusterId: number, snapshot: Snapshot): VariableSources {
  const { variables, secrets } = runVariables(store, clusterId, snapshot)
  const { plain = [], typed } = Object.groupBy(Object.entries(variables), ([, value]) =>
    needsYaml(value) ? 'typed' : 'plain',
  )
  const sources = {
    'sources/tdp/inventory.yml': toAnsibleJson({ all: { vars: Object.fromEntries(plain) } }),
    ...(typed && { 'sources/tdp-typed/inventory.yml': writeYaml({ all: { vars: Object.fromEntries(typed) } }) }),
  }
  return { sources, secrets }
}

export function variableSources(store: Store, clusterId: number, snapshot: Snapshot): VariableSources {
  if (!written.has(snapshot)) written.set(snapshot, writeSources(store, clusterId, snapshot))
  return written.get(snapshot)!
}
