import type { MappingDelta } from '../../../shared/model.ts'
import type { Mapping } from '../../../shared/value.ts'
import type { InternalScriptName, MappingRule } from '../../bundles/adcm/model.ts'
import type { Store } from '../../store/store.ts'
import { createCluster } from '../../topology/clusters.ts'
import { getObject, insertObjects } from '../../topology/objects.ts'
import { buildCluster, type BuiltCluster } from '../../topology/testing/clusters.ts'
import { runInternalScript } from '../index.ts'
import { logOf } from '../script.ts'

const BUNDLE = `
- type: cluster
  name: app
  version: 1
  config:
    - {name: label, type: string, default: none, group_customization: true}
    - {name: fixed, type: integer, default: 1, read_only: any}
    - {name: token, type: password, required: false}
    - {name: tls, type: group, activatable: true, subs: [{name: port, type: integer, default: 443}]}
- type: service
  name: mon
  version: 1
  config: [{name: interval, type: integer, default: 60}]
  components:
    agent: {config: [{name: level, type: integer, default: 1, group_customization: true}]}
    relay:
- type: service
  name: db
  version: 1
  components: {primary: , replica: }`

export const AGENT = { type: 'component', service_name: 'mon', component_name: 'agent' }
export const CLUSTER = { type: 'cluster' }
export const ADD_AGENT = { service: 'mon', component: 'agent', action: 'add' } as const
export const REMOVE_AGENT = { ...ADD_AGENT, action: 'remove' } as const

export function from(name: string): Mapping[] {
  return [{ type: 'cluster', cluster_name: name }]
}

/** Stands for a run: it carries a delta from one script to the next. Each script returns its log. */
export interface TestRun {
  delta: MappingDelta
  script: (name: InternalScriptName, params: Mapping) => string
  hosts: (operation: string, source: Mapping[], more?: Mapping) => string
  groups: (operation: string, ...groups: Mapping[]) => string
}

export function startRun(store: Store, ownerId: number, mappingRules: MappingRule[] = []): TestRun {
  const run: TestRun = {
    delta: { add: [], remove: [] },
    script(name, params) {
      const call = { store, owner: getObject(store, ownerId), params, delta: run.delta }
      const outcome = runInternalScript(name, { ...call, action: { displayName: 'Test', mappingRules } })
      run.delta = outcome.delta ?? run.delta
      return logOf(name, outcome).join('\n')
    },
    hosts: (operation, source, more) => run.script('host_manage', { operation, source, ...more }),
    groups: (operation, ...groups) => run.script('host_group_manage', { operation, groups }),
  }
  return run
}

/** `umbrella` owns u1. `prod` has db.primary on p1, db.replica on p2, and nothing on p3. */
export async function buildEstate(): Promise<{
  store: Store
  umbrella: BuiltCluster
  prod: BuiltCluster
  run: TestRun
}> {
  const umbrella = await buildCluster({ bundle: BUNDLE, name: 'umbrella', services: ['mon'], hosts: 'u1' })
  const { store } = umbrella
  const prod = await buildCluster({
    store,
    bundle: BUNDLE.replace('name: app', 'name: product'),
    services: ['db'],
    hosts: 'p[1:3]',
    mapping: { 'db.primary': ['p1'], 'db.replica': ['p2'] },
  })
  return { store, umbrella, prod, run: startRun(store, umbrella.clusterId) }
}

export function addPlainCluster(store: Store, name: string, hosts: readonly string[]): number {
  const clusterId = createCluster(store, { name })
  insertObjects(
    store,
    hosts.map((host) => ({ type: 'host', name: host, clusterId })),
  )
  return clusterId
}

function column(store: Store, query: string, ...values: unknown[]): string[] {
  const statement = store.db.$client.prepare<unknown[], string>(query).pluck()
  return statement.all(...values).sort()
}

export function hostsIn(store: Store, cluster: string): string[] {
  const query = `select host.name from objects host join objects cluster on cluster.id = host.cluster_id
    where host.type = 'host' and cluster.name = ?`
  return column(store, query, cluster)
}

export function hostsOf(store: Store, component: string): string[] {
  const query = `select host.name from placements join objects host on host.id = host_id
    join objects component on component.id = component_id where component.name = ?`
  return column(store, query, component)
}

export function membersOf(store: Store, group: string): string[] {
  const query = `select host.name from host_group_members join objects host on host.id = host_id
    join host_groups on host_groups.id = group_id where host_groups.name = ?`
  return column(store, query, group)
}

/** Every row of every table. */
export function dump(store: Store): unknown {
  const tables = column(store, "select name from sqlite_master where type = 'table'")
  return tables.map((table) => store.db.$client.prepare(`select * from "${table}"`).all())
}
