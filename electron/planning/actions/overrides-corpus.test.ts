import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { hasCorpus, scratchFolder } from '../../platform/testing/files.ts'
import { scratchStore } from '../../store/testing/scratch-store.ts'
import { componentsOf, readTopology } from '../../topology/cluster-topology.ts'
import { createCluster } from '../../topology/clusters.ts'
import { createConfigs } from '../../topology/config/current.ts'
import { changeConfig } from '../../topology/config/object-config.ts'
import { setOverrides } from '../../topology/config/overrides.ts'
import { createGroup } from '../../topology/host-groups/groups.ts'
import { changeMembers } from '../../topology/host-groups/members.ts'
import { bundlePrototypes, getObject, insertObjects } from '../../topology/objects.ts'
import { applyDelta } from '../../topology/placements.ts'
import { addServices } from '../../topology/services.ts'
import { Handover } from './handover.ts'
import { buildInventory } from './inventory.ts'
import { NO_DELTA } from './mapping-change.ts'
import { readScope } from './scope.ts'
import { expectedByAdcm, loadCorpusBundle } from './testing/corpus.ts'
import { asRead } from './testing/prepared-jobs.ts'

const note = { message: '', author: null, byBundle: true }
const changesOf = (values) => Object.entries(values).map(([key, value]) => ({ key, value }))

/** `mapping` gives each component's hosts by their numbers. */
async function estate(bundle, name, services, mapping) {
  const store = scratchStore()
  const clusterId = createCluster(store, { name, bundleId: await loadCorpusBundle(store, bundle) })
  const providerBundle = await loadCorpusBundle(store, 'cm__provider')
  const [providerType, hostType] = ['provider', 'host'].map(
    (type) => bundlePrototypes(store, providerBundle, type)[0].id,
  )
  const [providerId] = insertObjects(store, [{ type: 'provider', name: 'provider', prototypeId: providerType }])
  const hostIds = insertObjects(
    store,
    [1, 2, 3].map((n) => ({ type: 'host', name: `host_${n}`, prototypeId: hostType, parentId: providerId, clusterId })),
  )
  createConfigs(store, [providerId, ...hostIds])
  addServices(store, clusterId, services)
  const topology = readTopology(store, clusterId)
  const named = Object.fromEntries(
    [...topology.services, ...componentsOf(topology)].map((it) => [it.name, { id: it.id }]),
  )
  const add = Object.entries(mapping).flatMap(([component, numbers]) =>
    numbers.map((n) => ({ componentId: named[component].id, hostId: hostIds[n - 1] })),
  )
  applyDelta(store, { add, remove: [] })
  const filedir = scratchFolder()
  function group(ownerId, numbers, values = {}) {
    const created = createGroup(store, { ownerId, type: 'config_host_group', name: 'group', description: '' })
    changeMembers(store, [{ group: created, mode: 'add', hostIds: numbers.map((n) => hostIds[n - 1]) }])
    setOverrides(store, created, changesOf(values), note)
    return { id: created.id }
  }
  const inventory = (ownerId) =>
    asRead(buildInventory(store, readScope(store, ownerId), { delta: NO_DELTA, targetIds: [] }, new Handover(filedir)))
      .all
  const configure = ({ id }, values) => changeConfig(store, getObject(store, id), changesOf(values), note)
  return { clusterId, providerId, hostIds, hostType, named, filedir, group, inventory, configure }
}

/** The corpus has each host's copy of the variables in its own node, where Windlass shares it through a group. */
function nodeOf({ children, hosts }, host) {
  const shared = Object.values(children).filter((group) => group.vars && host in group.hosts)
  return Object.assign({}, ...shared.map(({ vars }) => vars), hosts[host])
}

describe.skipIf(!hasCorpus)("ADCM's expectations of config host groups", () => {
  test('groups of a cluster, a service and components, over every type of parameter', async () => {
    const { clusterId, named, filedir, group, inventory, configure } = await estate(
      'cm__cluster_config_host_group',
      'Target Cluster',
      ['not_simple', 'thesame'],
      {
        not_simple_component: [1, 2, 3],
        another_not_simple_component: [1, 2],
        thesame_component: [1, 3],
        another_thesame_component: [2],
      },
    )
    configure(named.thesame, {
      activatable_group: true,
      'activatable_group/simple': 'bestgroupever',
      list_of_dicts: [{ integer: 400, string: 'woo' }],
    })
    const groups = {
      cluster_group: group(clusterId, [1, 3], {
        'plain_group/listofstuff': ['hello'],
        just_bool: true,
        secrettext: 'imsecrett\nextforu\n',
        variant_inline: 'f',
        variant_config: '1',
        variant_builtin: 'host_1',
      }),
      service_thesame_group: group(named.thesame.id, [1], {
        list_of_dicts: [],
        just_map: { key: 'val' },
        activatable_group: false,
      }),
      component_another_thesame_group: group(named.another_thesame_component.id, [2], {
        activatable_group: true,
        'plain_group/secretmap': { gk1: 'gv1', gk2: 'gv2', donot: 'know', m: 'e' },
        just_float: 2.3,
      }),
      component_thesame_group: group(named.thesame_component.id, [1, 3]),
    }
    configure(named.another_thesame_component, {
      'plain_group/listofstuff': ['wind', 'vs', 'oak'],
      just_float: 1000.304,
    })
    const context = { ...named, ...groups, filedir, cluster: { id: clusterId } }
    const expected = (part) => expectedByAdcm(join('config_host_group', part), context)
    const all = inventory(clusterId)
    expect(Object.keys(all.children).filter((name) => name.startsWith('chg_'))).toEqual([
      'chg_1_2_4',
      'chg_3',
      'chg_1_4',
    ])
    expect(all.vars).toEqual(expected('vars'))
    for (const host of ['host_1', 'host_2', 'host_3']) {
      expect(nodeOf(all, host).cluster.config, host).toEqual(expected(`${host}_cluster_config`))
      expect(nodeOf(all, host).services, host).toEqual(expected(`${host}_services`))
    }
  })

  test('whole hosts, in the inventories of a cluster, a provider and a host', async () => {
    const built = await estate('cm__cluster_1', 'cluster_1', ['service_one_component'], { component_1: [1, 2] })
    const { clusterId, providerId, hostIds, hostType, named, group, inventory } = built
    const owners = {
      cluster: clusterId,
      service: named.service_one_component.id,
      component: named.component_1.id,
      provider: providerId,
    }
    const context = { adcm_hostid: hostIds[0], host_prototype_id: hostType }
    for (const [index, [type, id]] of Object.entries(owners).entries()) {
      group(id, [1], { integer: 101 + index })
      Object.assign(context, { [`${type}_id`]: id, [`${type}_config_integer`]: 101 + index })
    }
    expect(nodeOf(inventory(clusterId), 'host_1')).toEqual(
      expectedByAdcm('host_with_vars_service_one_component', context),
    )
    expect(nodeOf(inventory(clusterId), 'host_2')).toEqual(expectedByAdcm('host', { adcm_hostid: hostIds[1] }))
    for (const ownerId of [providerId, hostIds[0]])
      expect(inventory(ownerId).hosts.host_1).toEqual(expectedByAdcm('host_with_provider_vars', context))
  })

  test('a service with two components', async () => {
    const { clusterId, hostIds, named, group, inventory } = await estate(
      'cm__cluster_1',
      'cluster',
      ['service_two_components'],
      {
        component_1: [1],
        component_2: [1],
      },
    )
    group(named.component_2.id, [1], { integer: 7 })
    expect(nodeOf(inventory(clusterId), 'host_1')).toEqual(
      expectedByAdcm('host_with_vars_service_two_components', {
        adcm_hostid: hostIds[0],
        cluster_id: clusterId,
        service_id: named.service_two_components.id,
        component_1_id: named.component_1.id,
        component_2_id: named.component_2.id,
        component_2_config_integer: 7,
      }),
    )
  })
})
