import type { Placement } from '../../../shared/model.ts'
import { describeProblem, toFailure } from '../../../shared/problem.ts'
import { loadBundle } from '../../bundles/library.ts'
import { scratchFolder } from '../../platform/testing/files.ts'
import type { Store } from '../../store/store.ts'
import { scratchStore } from '../../store/testing/scratch-store.ts'
import { addHosts } from '../add-hosts.ts'
import { componentsOf, readTopology } from '../cluster-topology.ts'
import { createCluster } from '../clusters.ts'
import { applyDelta } from '../placements.ts'
import { addServices } from '../services.ts'

/** Host names by `service.component`. */
type NamedMapping = Record<string, string[]>

interface ClusterSketch {
  /** The text of the bundle's `config.yaml`. */
  bundle: string
  files?: Record<string, string>
  store?: Store
  name?: string
  services?: string[]
  /** Names and ranges. */
  hosts?: string
  /** Stored with no check of the bundle's rules. */
  mapping?: NamedMapping
}

export interface BuiltCluster {
  store: Store
  bundleId: number
  clusterId: number
  /** By a host's or service's name, or `service.component`. */
  idOf: (name: string) => number
  placements: (mapping: NamedMapping) => Placement[]
}

export async function buildCluster(sketch: ClusterSketch): Promise<BuiltCluster> {
  const { bundle, files, store = scratchStore(), name = 'prod', services = [], hosts, mapping = {} } = sketch
  const { id: bundleId } = await loadBundle(store, scratchFolder({ 'config.yaml': bundle, ...files }))
  const clusterId = createCluster(store, { name, bundleId })
  addServices(store, clusterId, services)
  if (hosts) addHosts(store, { text: hosts, clusterId })

  function idOf(wanted: string): number {
    const topology = readTopology(store, clusterId)
    const found =
      componentsOf(topology).find(({ prototype }) => prototype.key === wanted) ??
      [...topology.services, ...topology.hosts.values()].find((object) => object.name === wanted)
    if (!found) throw new Error(`The cluster holds nothing named ${wanted}.`)
    return found.id
  }
  const placements = (named: NamedMapping): Placement[] =>
    Object.entries(named).flatMap(([key, names]) =>
      names.map((host) => ({ componentId: idOf(key), hostId: idOf(host) })),
    )

  applyDelta(store, { add: placements(mapping), remove: [] })
  return { store, bundleId, clusterId, idOf, placements }
}

/** The refusal that `work` throws, as the operator reads it. */
export function refusalOf(work: () => unknown): string {
  try {
    work()
  } catch (error) {
    const { code, message, problems } = toFailure(error)
    if (code === 'internal') throw error
    return [message, ...problems.map(describeProblem)].join('\n')
  }
  throw new Error('It was not refused.')
}
