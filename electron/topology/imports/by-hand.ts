import { and, eq, inArray, sql } from 'drizzle-orm'
import type { BindSummary, ImportSummary } from '../../../shared/contract/imports.ts'
import { Refusal, refuseIfAny, type Problem } from '../../../shared/problem.ts'
import { listed } from '../../../shared/words.ts'
import { describeRange, inRange } from '../../bundles/adcm/versions.ts'
import { binds } from '../../store/schema/binds.ts'
import { prototypes } from '../../store/schema/bundles.ts'
import { objects } from '../../store/schema/topology.ts'
import { isAmong, rowsOf } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import { readTopology } from '../cluster-topology.ts'
import { refuseIfLocked } from '../concerns/locks.ts'
import { getObject, getObjects, readObjects, type TopologyObject } from '../objects.ts'
import { boundImports, importersIn, partiesOf, partyRef, readBinds, versionProblems, type Party } from './binds.ts'

/** The clusters and services whose prototypes bear these names, and export something. */
function exportersNamed(store: Store, names: readonly string[]): Party[] {
  const exporting = store.db
    .select({ id: prototypes.id })
    .from(prototypes)
    .where(and(isAmong(prototypes.key, names), sql`json_array_length(${prototypes.definition}, '$.exports') > 0`))
  return partiesOf(store, readObjects(store, inArray(objects.prototypeId, exporting)))
}

export function listImports(store: Store, objectId: number): ImportSummary[] {
  const object = getObject(store, objectId)
  const importers = partiesOf(store, object.type === 'cluster' ? importersIn(readTopology(store, objectId)) : [object])
  const imports = boundImports(store, importers)
  const offered = Map.groupBy(
    exportersNamed(
      store,
      imports.map(({ wanted }) => wanted.name),
    ),
    ({ prototype }) => prototype.name,
  )
  return imports.map(({ importer, wanted, exporters }) => {
    const boundIds = new Set(exporters.map(({ id }) => id))
    const others = (offered.get(wanted.name) ?? []).filter(({ id }) => id !== importer.id && !boundIds.has(id))
    return {
      ...wanted,
      importer: partyRef(importer),
      versions: describeRange(wanted.versions),
      exporters: [...exporters, ...others]
        .sort((left, right) => left.id - right.id)
        .map((exporter) => {
          const { version, exports } = exporter.prototype
          const fits = inRange(version, wanted.versions)
          return { ...partyRef(exporter), version, exports, fits, bound: boundIds.has(exporter.id) }
        }),
    }
  })
}

export function listBinds(store: Store): BindSummary[] {
  return readBinds(store).map(({ importer, exporter, wanted }) => ({
    importer: partyRef(importer),
    exporter: partyRef(exporter),
    name: wanted.name,
  }))
}

function exporterProblems(importer: Party, name: string, exporter: TopologyObject): Problem[] {
  if (exporter.id === importer.id) return [{ message: `${importer.label} cannot import from itself.` }]
  const exportsIt = exporter.prototype?.name === name && exporter.prototype.exports.length > 0
  return exportsIt ? [] : [{ message: `The ${exporter.type} ${exporter.name} does not export ${name}.` }]
}

/** Afterwards the import is bound to exactly these exporters. */
export function bindImport(store: Store, importerId: number, name: string, exporterIds: readonly number[]): void {
  store.transaction(() => {
    const object = getObject(store, importerId)
    const imports = boundImports(store, partiesOf(store, [object]))
    const current = imports.find(({ wanted }) => wanted.name === name)
    if (!current) {
      const known = listed(imports.map(({ wanted }) => wanted.name)) || 'nothing'
      throw new Refusal('not-found', `${object.name} has no import named ${name}. It imports ${known}.`)
    }
    const { importer, wanted } = current
    refuseIfLocked(store, importer)
    const exporters = getObjects(store, exporterIds)
    const refusal = `${name} was not bound for ${importer.label}.`
    refuseIfAny(
      exporters.flatMap((exporter) => exporterProblems(importer, name, exporter)),
      refusal,
    )
    const tooMany = exporters.length > 1 && !wanted.multibind
    refuseIfAny(
      [
        ...(tooMany ? [{ message: 'This import takes one exporter.', remedy: 'Choose one of them.' }] : []),
        ...partiesOf(store, exporters).flatMap((exporter) =>
          versionProblems({ importer, exporter, wanted }, exporter.prototype.version),
        ),
      ],
      refusal,
    )
    const oldIds = current.exporters.map(({ id }) => id)
    store.db
      .delete(binds)
      .where(and(eq(binds.importerId, importerId), isAmong(binds.exporterId, oldIds)))
      .run()
    store.db.run(sql`
      insert into ${binds} (importer_id, exporter_id) select ${importerId}, value from ${rowsOf(new Set(exporterIds))}`)
  })
}
