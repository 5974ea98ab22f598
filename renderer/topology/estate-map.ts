import type { ClusterSummary } from '../../shared/contract/clusters.ts'
import type { Sharing } from '../../shared/contract/duplicates.ts'
import type { BindSummary } from '../../shared/contract/imports.ts'
import { counted } from '../../shared/words.ts'

/** The place of the hosts that are in no cluster. No object has this id. */
export const NO_CLUSTER = 0

export interface Place {
  id: number
  name: string
  summary: string
  /** What it gives to other places and takes from them. */
  exchange: string
}

export interface Tie {
  kind: 'duplicates' | 'import'
  from: number
  to: number
  label: string
}

export interface EstateMap {
  places: Place[]
  ties: Tie[]
}

function describeExchange(given: readonly Sharing[] = [], taken: readonly Sharing[] = []): string {
  const total = (list: readonly Sharing[]): number => list.reduce((sum, { hostCount }) => sum + hostCount, 0)
  return [
    ...(taken.length > 0 ? [`holds ${counted(total(taken), 'duplicate')}`] : []),
    ...(given.length === 1 ? [`shares ${counted(total(given), 'host')}`] : []),
    ...(given.length > 1 ? [`shares with ${given.length} clusters`] : []),
  ].join(', ')
}

export function clustersOfBind({ exporter, importer }: BindSummary): Pick<Tie, 'from' | 'to'> {
  return { from: exporter.clusterId ?? exporter.id, to: importer.clusterId ?? importer.id }
}

function importTies(binds: readonly BindSummary[]): Tie[] {
  const between = binds.map(clustersOfBind).filter(({ from, to }) => from !== to)
  return [...Map.groupBy(between, ({ from, to }) => `${from} ${to}`).values()].map((alike) => ({
    ...alike[0]!,
    kind: 'import',
    label: counted(alike.length, 'import'),
  }))
}

export function mapEstate(
  clusters: readonly ClusterSummary[],
  sharing: readonly Sharing[],
  binds: readonly BindSummary[],
): EstateMap {
  const given = Map.groupBy(sharing, ({ sourceId }) => sourceId ?? NO_CLUSTER)
  const taken = Map.groupBy(sharing, ({ targetId }) => targetId)
  const imports = importTies(binds)
  const [exporters, importers] = [new Set(imports.map(({ from }) => from)), new Set(imports.map(({ to }) => to))]
  const exchangeOf = (id: number): string =>
    [describeExchange(given.get(id), taken.get(id)), importers.has(id) && 'imports', exporters.has(id) && 'exports']
      .filter(Boolean)
      .join(', ')
  const places = [
    ...clusters.map(({ id, name, hostCount, bundle }) => ({
      id,
      name,
      summary: `${counted(hostCount, 'host')} · ${bundle?.name ?? 'inventory'}`,
    })),
    ...(given.has(NO_CLUSTER) ? [{ id: NO_CLUSTER, name: 'No cluster', summary: 'Free hosts' }] : []),
  ].map((place) => ({ ...place, exchange: exchangeOf(place.id) }))
  const ties = sharing.map(({ sourceId, targetId, hostCount }): Tie => {
    return { kind: 'duplicates', from: sourceId ?? NO_CLUSTER, to: targetId, label: counted(hostCount, 'host') }
  })
  // The answers arrive apart, so for a moment a tie may name a cluster that is not listed.
  return among({ places, ties: [...ties, ...imports] }, new Set(places.map(({ id }) => id)))
}

function among({ places, ties }: EstateMap, ids: ReadonlySet<number>): EstateMap {
  return {
    places: places.filter(({ id }) => ids.has(id)),
    ties: ties.filter(({ from, to }) => ids.has(from) && ids.has(to)),
  }
}

/** The places whose names hold the text, and those tied to them. */
export function filterMap(map: EstateMap, filter: string): EstateMap {
  const text = filter.trim().toLowerCase()
  const found = new Set(map.places.filter(({ name }) => name.toLowerCase().includes(text)).map(({ id }) => id))
  const neighbours = map.ties.flatMap(({ from, to }) => (found.has(from) || found.has(to) ? [from, to] : []))
  return among(map, new Set([...found, ...neighbours]))
}
