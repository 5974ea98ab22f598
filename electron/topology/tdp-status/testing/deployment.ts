import type { PlanRow, Selection } from '../../../../shared/tdp.ts'
import { loadBundle } from '../../../bundles/library.ts'
import { readInventory } from '../../../formats/inventory/read.ts'
import { patchYaml } from '../../../formats/yaml/patch.ts'
import { clusterRows } from '../../../planning/operations/cluster-rows.ts'
import type { Store } from '../../../store/store.ts'
import { scratchStore } from '../../../store/testing/scratch-store.ts'
import type { Mapping } from '../../../../shared/value.ts'
import { tdpMethods } from '../../../../shared/contract/tdp.ts'
import { saveVariables } from '../../tdp-variables/edit.ts'
import { readTexts, takeSnapshot, type Snapshot } from '../../tdp-variables/files.ts'
import { mergeValues, parseVariables } from '../../tdp-variables/values.ts'
import { readTdpCluster, type TdpCluster } from '../../tdp/clusters.ts'
import { createTdpCluster } from '../../tdp/setup.ts'
import { recordOperation } from '../record.ts'

interface Deployment {
  store: Store
  cluster: TdpCluster
  plan: (selection: Selection) => PlanRow[]
  record: (operation: string, host?: string | null, succeeded?: boolean, snapshot?: Snapshot) => void
  run: (selection: Selection) => void
  save: (file: string, text: string) => Promise<unknown>
  set: (file: string, values: Mapping) => Promise<unknown>
}

/** A TDP cluster whose operations are recorded without being run. */
export async function scratchDeployment(collections: string[], sources: string[]): Promise<Deployment> {
  const store = scratchStore()
  const bundleIds = []
  for (const folder of collections) bundleIds.push((await loadBundle(store, folder)).id)
  const request = tdpMethods['tdp.create'].input.parse({ name: 'test', bundleIds, sources })
  const cluster = readTdpCluster(store, createTdpCluster(store, request, readInventory(sources), null))
  const { id, catalogue } = cluster

  const plan = (selection: Selection): PlanRow[] => clusterRows(store, cluster, selection).rows
  const save = (file: string, text: string): Promise<unknown> =>
    saveVariables(store, cluster, file, text, { message: '', author: null })

  function record(
    operation: string,
    host: string | null = null,
    succeeded = true,
    snapshot = takeSnapshot(store, id),
  ): void {
    const hosts = host === null ? catalogue.hostsOf(catalogue.operations.get(operation)!) : [host]
    recordOperation(store, id, { operation, hosts, snapshot, succeeded })
  }

  function run(selection: Selection): void {
    const rows = plan(selection).filter(({ operation }) => operation !== 'wait_sleep')
    store.transaction(() => rows.forEach(({ operation, host }) => record(operation, host)))
  }

  function set(file: string, values: Mapping): Promise<unknown> {
    const text = readTexts(store, id)[file] ?? ''
    return save(file, patchYaml(text, mergeValues(parseVariables(text, file), values)))
  }

  return { store, cluster, plan, record, run, save, set }
}
