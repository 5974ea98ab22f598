import { or, type SQL } from 'drizzle-orm'
import type { ObjectRef } from '../../../shared/model.ts'
import type { Problem } from '../../../shared/problem.ts'
import type { Import, Prototype } from '../../bundles/adcm/model.ts'
import { describeRange, inRange } from '../../bundles/adcm/versions.ts'
import { binds } from '../../store/schema/binds.ts'
import { isAmong } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import { readTopology, type ClusterTopology } from '../cluster-topology.ts'
import { getObjects, refOf, type StoredPrototype, type TopologyObject } from '../objects.ts'

/** A cluster or service that imports or exports. `label` is `cluster` or `cluster/service`. */
export type Party = TopologyObject & { prototype: StoredPrototype; label: string }

export interface Bind {
  importer: Party
  exporter: Party
  wanted: Import
}

export function partiesOf(store: Store, some: readonly TopologyObject[]): Party[] {
  const clusters = getObjects(store, [...new Set(some.flatMap(({ clusterId }) => clusterId ?? []))])
  const prefixes = new Map<number | null, string>(clusters.map(({ id, name }) => [id, `${name}/`]))
  return some.flatMap(({ prototype, ...object }) =>
    prototype ? { ...object, prototype, label: `${prefixes.get(object.clusterId) ?? ''}${object.name}` } : [],
  )
}

export function partyRef(party: Party): ObjectRef {
  return { ...refOf(party), name: party.label }
}

export function importersIn({ cluster, services }: ClusterTopology): TopologyObject[] {
  return [cluster, ...services].filter(({ prototype }) => prototype?.imports.length)
}

function importOf(importer: Prototype, exporter: Prototype): Import | undefined {
  return importer.imports.find(({ name }) => name === exporter.name)
}

/** A bind whose import has left the bundle lies idle, so that a reverted upgrade finds it again. */
export function readBinds(store: Store, condition?: SQL): Bind[] {
  const rows = store.db.select().from(binds).where(condition).orderBy(binds.importerId, binds.exporterId).all()
  if (rows.length === 0) return []
  const ids = new Set(rows.flatMap(({ importerId, exporterId }) => [importerId, exporterId]))
  const parties = new Map(partiesOf(store, getObjects(store, [...ids])).map((party) => [party.id, party]))
  return rows.flatMap(({ importerId, exporterId }) => {
    const [importer, exporter] = [parties.get(importerId)!, parties.get(exporterId)!]
    const wanted = importOf(importer.prototype, exporter.prototype)
    return wanted ? { importer, exporter, wanted } : []
  })
}

/** Each import of the objects, with the exporters that it is bound to. */
export function boundImports<Importer extends TopologyObject>(
  store: Store,
  importers: readonly Importer[],
): { importer: Importer; wanted: Import; exporters: Party[] }[] {
  if (importers.length === 0) return []
  const ofImporters = isAmong(
    binds.importerId,
    importers.map(({ id }) => id),
  )
  const bound = Map.groupBy(readBinds(store, ofImporters), ({ importer, wanted }) => `${importer.id} ${wanted.name}`)
  return importers.flatMap((importer) =>
    importer.prototype!.imports.map((wanted) => {
      const exporters = bound.get(`${importer.id} ${wanted.name}`)?.map(({ exporter }) => exporter) ?? []
      return { importer, wanted, exporters }
    }),
  )
}

/** What stands against deleting these objects together: others import from them. */
export function exportProblems(store: Store, leavingIds: readonly number[]): Problem[] {
  return readBinds(store, isAmong(binds.exporterId, leavingIds))
    .filter(({ importer }) => !leavingIds.includes(importer.id))
    .map(({ importer, exporter }) => ({
      message: `${importer.label} imports from ${exporter.label}.`,
      remedy: `Unbind it on the Imports tab of ${importer.label}.`,
    }))
}

export function versionProblems({ importer, exporter, wanted }: Bind, version: string): Problem[] {
  if (inRange(version, wanted.versions)) return []
  const accepted = `${importer.label} imports ${wanted.name} in ${describeRange(wanted.versions)}`
  return [{ message: `${accepted}, and ${exporter.label} would give it version ${version}.` }]
}

/** The binds from and to a cluster that would not hold if `next` defined the cluster and its services. */
export function bindProblemsAfter(store: Store, clusterId: number, next: readonly Prototype[]): Problem[] {
  const { cluster, services } = readTopology(store, clusterId)
  const ids = [cluster, ...services].map(({ id }) => id)
  const future = ({ id, prototype }: Party): Prototype | undefined =>
    ids.includes(id) ? next.find(({ type, key }) => type === prototype.type && key === prototype.key) : prototype
  return readBinds(store, or(isAmong(binds.importerId, ids), isAmong(binds.exporterId, ids))).flatMap((bind) => {
    const [importer, exporter] = [future(bind.importer), future(bind.exporter)]
    const wanted = importer && importOf(importer, bind.exporter.prototype)
    if (!wanted) return []
    const problems = exporter?.exports.length
      ? versionProblems({ ...bind, wanted }, exporter.version)
      : [{ message: `${bind.importer.label} imports from ${bind.exporter.label}, which would export nothing.` }]
    return problems.map((problem) => ({
      ...problem,
      remedy: `Unbind it on the Imports tab of ${bind.importer.label}.`,
    }))
  })
}
