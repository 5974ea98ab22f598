import { sql } from 'drizzle-orm'
import { nest, type FlatValues } from '../../../shared/form-fields.ts'
import type { FormValues, Parameter } from '../../../shared/parameters.ts'
import { missingValues } from '../../bundles/parameters/edit-form.ts'
import { prototypes } from '../../store/schema/bundles.ts'
import { objects } from '../../store/schema/topology.ts'
import { isAmong } from '../../store/sets.ts'
import type { Store } from '../../store/store.ts'
import { appendRevisions, currentRevisions } from './revisions.ts'
import { CONFIG_DOCUMENT, snapshotOf, type Snapshot } from './snapshot.ts'

interface Configurable {
  id: number
  /** Whose configuration it uses: its own id, or for a duplicate host its original's. */
  holderId: number
  parameters: Parameter[]
}

export interface Config extends Configurable {
  revision: number
  values: FlatValues
  readonly form: FormValues
}

/** Objects without parameters are left out. Those of one prototype share one list. */
function configurables(store: Store, objectIds: Iterable<number>): Configurable[] {
  const rows = store.db
    .select({ id: objects.id, originalId: objects.originalId, prototypeId: objects.prototypeId })
    .from(objects)
    .where(isAmong(objects.id, objectIds))
    .all()
  const definitions = store.db
    .select({ id: prototypes.id, config: sql<string>`${prototypes.definition} -> '$.config'` })
    .from(prototypes)
    .where(isAmong(prototypes.id, new Set(rows.flatMap(({ prototypeId }) => prototypeId ?? []))))
    .all()
  const lists = new Map<number | null, Parameter[] | null>(
    definitions.map(({ id, config }) => [id, JSON.parse(config)]),
  )
  return rows.flatMap(({ id, originalId, prototypeId }) => {
    const parameters = lists.get(prototypeId)
    return parameters?.length ? [{ id, holderId: originalId ?? id, parameters }] : []
  })
}

/** Gives new objects their first revision, which holds the defaults. */
export function createConfigs(store: Store, objectIds: Iterable<number>, author: string | null = null): void {
  const holders = configurables(store, objectIds).filter(({ id, holderId }) => id === holderId)
  const additions = [...Map.groupBy(holders, ({ parameters }) => parameters)].flatMap(([parameters, alike]) => {
    const content = snapshotOf(parameters, new Map())
    return alike.map(({ id }) => ({ objectId: id, document: CONFIG_DOCUMENT, content }))
  })
  appendRevisions(store, additions, { message: 'Defaults of the bundle', author })
}

/** The current configuration, secrets included, of each object that has parameters. */
export function readConfigs(store: Store, objectIds: Iterable<number>): Map<number, Config> {
  const found = configurables(store, objectIds)
  const current = currentRevisions<Snapshot>(store, new Set(found.map(({ holderId }) => holderId)), CONFIG_DOCUMENT)
  return new Map(
    found.map((object) => {
      const revision = current.get(object.holderId)
      const values = new Map(revision?.content.values)
      const config: Config = {
        ...object,
        revision: revision?.number ?? 0,
        values,
        get form() {
          return nest(object.parameters, values)
        },
      }
      return [object.id, config]
    }),
  )
}

/** The paths of the required values that are missing, for each object that lacks any. */
export function missingConfig(store: Store, objectIds: Iterable<number>): Map<number, string[]> {
  const missing = new Map<number, string[]>()
  for (const [id, { parameters, values }] of readConfigs(store, objectIds)) {
    const paths = missingValues(parameters, values)
    if (paths.length > 0) missing.set(id, paths)
  }
  return missing
}
