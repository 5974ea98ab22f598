import { mappingOf, type Mapping, type Value } from '../../../shared/value.ts'
import type { Store } from '../../store/store.ts'
import type { ClusterTopology } from '../../topology/cluster-topology.ts'
import { readConfigs } from '../../topology/config/current.ts'
import { boundImports, importersIn } from '../../topology/imports/binds.ts'
import type { TopologyObject } from '../../topology/objects.ts'
import type { Handover } from './handover.ts'

/**
 * The `imports` key of the cluster's node, or nothing. Where several importers share a name, a bound one beats a default,
 * and otherwise the first counts.
 */
export function importedVars(store: Store, topology: ClusterTopology, handover: Handover): Mapping {
  const imports = boundImports(store, importersIn(topology))
  if (imports.length === 0) return {}
  const configs = readConfigs(
    store,
    imports.flatMap(({ importer, exporters }) => [importer, ...exporters].map(({ id }) => id)),
  )
  // Only the named entries are converted, so that no other secret or file of an exporter reaches the job.
  const entriesOf = ({ id, type }: TopologyObject, names: readonly string[]): Mapping => {
    const config = configs.get(id)
    if (!config) return {}
    const parameters = config.parameters.filter(({ name }) => names.includes(name))
    return handover.convert(`${type}.${id}`, { parameters, form: config.form })
  }
  const shown = [...Map.groupBy(imports, ({ wanted }) => wanted.name)].flatMap(([name, alike]): [string, Value][] => {
    const chosen =
      alike.find(({ exporters }) => exporters.length > 0) ?? alike.find(({ wanted }) => wanted.defaultGroups.length > 0)
    if (!chosen) return []
    const { importer, wanted, exporters } = chosen
    const values =
      exporters.length > 0
        ? exporters.map((exporter) => entriesOf(exporter, exporter.prototype.exports))
        : [entriesOf(importer, wanted.defaultGroups)]
    return [[name, wanted.multibind ? values : values[0]!]]
  })
  return shown.length > 0 ? { imports: mappingOf(shown) } : {}
}
