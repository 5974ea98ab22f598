import { fieldsOf, flatten, nest } from '../../../../shared/form-fields.ts'
import {
  isEmpty,
  isGroup,
  type FormDescription,
  type FormParameter,
  type FormValues,
} from '../../../../shared/parameters.ts'
import { entriesOf, lookUp, mappingOf, type Mapping, type Value } from '../../../../shared/value.ts'
import type { Constraint } from '../../../bundles/adcm/model.ts'
import type { Store } from '../../../store/store.ts'
import { addHosts } from '../../../topology/add-hosts.ts'
import { componentsOf, findComponent, readTopology, type Component } from '../../../topology/cluster-topology.ts'
import { createCluster } from '../../../topology/clusters.ts'
import { acceptLicences, listLicences } from '../../../topology/licences.ts'
import { bundlePrototypes } from '../../../topology/objects.ts'
import { applyDelta } from '../../../topology/placements.ts'
import { createProvider } from '../../../topology/providers.ts'
import { addServices } from '../../../topology/services.ts'

// Brings any bundle to the point where its actions can be launched, knowing nothing about it.

const HOST_COUNT = 5
const SAMPLES: Record<string, Value> = {
  boolean: true,
  bool: true,
  int: 1,
  list: ['sample'],
  map: { key: 'sample' },
  secretmap: { key: 'sample' },
}

function sampleStructure(rules: Mapping, name: Value = 'root'): Value {
  const rule = lookUp(rules, name) as Mapping
  if (rule.match === 'list') return [sampleStructure(rules, rule.item)]
  if (rule.match === 'dict')
    return mappingOf(entriesOf((rule.items ?? {}) as Mapping).map(([key, item]) => [key, sampleStructure(rules, item)]))
  return rule.match === 'float' ? 1 : (SAMPLES[rule.match as string] ?? 'sample')
}

function sampleOf({ type, min, max, options, candidates, yspec }: FormParameter): Value {
  if (type === 'integer' || type === 'float') return min ?? max ?? 1
  if (yspec) return sampleStructure(yspec)
  return options?.[0]?.value ?? candidates?.[0] ?? SAMPLES[type] ?? 'sample'
}

/** The form with a sample for each required value that it lacks. */
export function filledIn({ parameters, values: form }: FormDescription): FormValues {
  const values = flatten(parameters, form)
  for (const { path, parameter } of fieldsOf(parameters)) {
    if (!isGroup(parameter) && parameter.required && isEmpty(parameter, values.get(path) ?? null))
      values.set(path, sampleOf(parameter))
  }
  return nest(parameters, values)
}

function hostsWanted(constraint: Constraint): number {
  if (constraint.kind === 'all') return HOST_COUNT
  return constraint.kind === 'odd' ? constraint.min | 1 : Math.min(constraint.min || 1, constraint.max ?? HOST_COUNT)
}

function mapEverything(store: Store, clusterId: number): void {
  const topology = readTopology(store, clusterId)
  const hostsOf = ({ prototype: { boundTo, constraint } }: Component): number[] =>
    [...topology.hosts.keys()].slice(
      0,
      hostsWanted((boundTo && findComponent(topology, boundTo))?.prototype.constraint ?? constraint),
    )
  const add = componentsOf(topology).flatMap((component) =>
    hostsOf(component).map((hostId) => ({ hostId, componentId: component.id })),
  )
  applyDelta(store, { add, remove: [] })
}

/** A provider with a host, or a cluster with every service mapped. */
export function createObjects(store: Store, bundleId: number, name: string): void {
  const hashes = listLicences(store, bundleId).map(({ sha256 }) => sha256)
  if (hashes.length > 0) acceptLicences(store, bundleId, hashes, null)
  if (bundlePrototypes(store, bundleId, 'provider').length > 0) {
    addHosts(store, { text: `${name}-1`, providerId: createProvider(store, { name, bundleId }) })
    return
  }
  const clusterId = createCluster(store, { name, bundleId })
  addServices(
    store,
    clusterId,
    bundlePrototypes(store, bundleId, 'service').map(({ key }) => key),
  )
  addHosts(store, { text: `${name}-[1:${HOST_COUNT}]`, clusterId })
  mapEverything(store, clusterId)
}
