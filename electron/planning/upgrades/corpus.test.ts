import { describe, expect, test } from 'vitest'
import { hasCorpus, scratchFolder } from '../../platform/testing/files.ts'
import { scratchStore } from '../../store/testing/scratch-store.ts'
import { componentsOf, readTopology } from '../../topology/cluster-topology.ts'
import { createCluster } from '../../topology/clusters.ts'
import { setOverrides } from '../../topology/config/overrides.ts'
import { createGroup } from '../../topology/host-groups/groups.ts'
import { changeMembers } from '../../topology/host-groups/members.ts'
import { addHosts } from '../../topology/add-hosts.ts'
import { bundlePrototypes, changeState } from '../../topology/objects.ts'
import { applyDelta } from '../../topology/placements.ts'
import { addProviderHosts } from '../../topology/provider-hosts.ts'
import { createProvider } from '../../topology/providers.ts'
import { addServices } from '../../topology/services.ts'
import { getHead } from '../../topology/upgrades/family.ts'
import { takeRestorePoint } from '../../topology/upgrades/restore-point.ts'
import { switchBundle } from '../../topology/upgrades/switch.ts'
import { Handover } from '../actions/handover.ts'
import { buildInventory } from '../actions/inventory.ts'
import { NO_DELTA } from '../actions/mapping-change.ts'
import { readScope } from '../actions/scope.ts'
import { expectedByAdcm, loadCorpusBundle } from '../actions/testing/corpus.ts'
import { asRead } from '../actions/testing/prepared-jobs.ts'

async function upgrade(store, objectId, bundle) {
  const bundleId = await loadCorpusBundle(store, bundle)
  takeRestorePoint(store, getHead(store, objectId))
  switchBundle(store, getHead(store, objectId), bundleId)
  return bundleId
}

const inventory = (store, ownerId) =>
  asRead(
    buildInventory(store, readScope(store, ownerId), { delta: NO_DELTA, targetIds: [] }, new Handover(scratchFolder())),
  ).all

describe.skipIf(!hasCorpus)("ADCM's expectations of before_upgrade", () => {
  test('a provider and its hosts', async () => {
    const store = scratchStore()
    const id = createProvider(store, { name: 'provider', bundleId: await loadCorpusBundle(store, 'cm__provider') })
    const [host_1_id, host_2_id] = addProviderHosts(store, id, ['one', 'two'])
    const [hostType] = bundlePrototypes(store, await upgrade(store, id, 'cm__provider_upgrade'), 'host')
    changeState(store, id, { state: 'success' })
    const provider = expectedByAdcm('before_upgrade_provider', { id, host_prototype_id: hostType.id })
    const [ofProvider, ofHost] = [inventory(store, id), inventory(store, host_1_id)]
    expect([ofProvider.vars.provider, ofHost.vars.provider]).toEqual([provider, provider])
    const { one: host_1, two: host_2 } = ofProvider.hosts
    expect({ host_1, host_2 }).toEqual(expectedByAdcm('before_upgrade_2_hosts', { host_1_id, host_2_id }))
    expect(ofHost.hosts.one).toEqual(expectedByAdcm('before_upgrade_1_host', { adcm_hostid: host_1_id }))
  })

  test('a cluster, with and without config host groups', async () => {
    const store = scratchStore()
    const id = createCluster(store, { name: 'cluster_1', bundleId: await loadCorpusBundle(store, 'cm__cluster_1') })
    const [serviceId] = addServices(store, id, ['service_two_components'])
    addHosts(store, { text: 'one two', clusterId: id })
    const topology = readTopology(store, id)
    const [hostIds, [one, two]] = [[...topology.hosts.keys()], componentsOf(topology).map((component) => component.id)]
    applyDelta(store, { add: hostIds.map((hostId) => ({ hostId, componentId: one })), remove: [] })
    const override = (group, key, value) => setOverrides(store, group, [{ key, value }], { message: '', author: null })
    function addGroup(ownerId, members, key, value) {
      const group = createGroup(store, { ownerId, type: 'config_host_group', name: 'group', description: '' })
      changeMembers(store, [{ group, mode: 'add', hostIds: members }])
      override(group, key, value)
      return group
    }
    addGroup(id, hostIds, 'integer', 40)
    const serviceGroup = addGroup(serviceId, [hostIds[1]], 'string', 'woohoo')
    addGroup(one, [hostIds[0]], 'list', ['1', '2'])
    await upgrade(store, id, 'cm__cluster_1_upgrade')
    override(serviceGroup, 'string', 'later')

    const ids = { cluster: { id }, service: { id: serviceId }, component_1: { id: one }, component_2: { id: two } }
    const section = (name, more) =>
      expectedByAdcm(`config_host_group_before_upgrade/${name}_section`, { ...ids, ...more })
    const { children } = inventory(store, id)
    const cluster = section('cluster', { config_integer: 40, before_upgrade_integer: 40 })
    expect([children.chg_1_3.vars, children.chg_1_2.vars]).toEqual([
      { cluster, services: section('services', { config_list: true, before_upgrade_list: true }) },
      { cluster, services: section('services', { config_string: 'later', before_upgrade_string: 'woohoo' }) },
    ])
    changeState(store, id, { state: 'success' })
    expect(inventory(store, id).vars).toEqual({
      cluster: expectedByAdcm('before_upgrade_cluster', { id, object_name: 'cluster_1' }),
      services: expectedByAdcm('before_upgrade_service_two_components', {
        service_id: serviceId,
        component_1_id: one,
        component_2_id: two,
      }),
    })
  })
})
