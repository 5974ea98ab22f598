import { readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { hasCorpus, scratchFolder } from '../../platform/testing/files.ts'
import { objects } from '../../store/schema/topology.ts'
import { isAmong } from '../../store/sets.ts'
import { scratchStore } from '../../store/testing/scratch-store.ts'
import { componentsOf, readTopology } from '../../topology/cluster-topology.ts'
import { createCluster } from '../../topology/clusters.ts'
import { createConfigs } from '../../topology/config/current.ts'
import { saveConfig } from '../../topology/config/object-config.ts'
import { bindImport } from '../../topology/imports/by-hand.ts'
import { bundlePrototypes, getObject, insertObjects } from '../../topology/objects.ts'
import { applyDelta } from '../../topology/placements.ts'
import { createProvider } from '../../topology/providers.ts'
import { addServices } from '../../topology/services.ts'
import { expectedByAdcm, loadCorpusBundle } from './testing/corpus.ts'
import { asRead, preparedJobs, TEST_JOB_ID, TEST_RUN_ID } from './testing/prepared-jobs.ts'

const partial = {
  boolean: true,
  secrettext: 'awe\nsopme\n\ttext\n',
  list: ['1', '5', 'baset'],
  variant_inline: 'f',
  plain_group: { file: 'contente\t\n\n\n\tbest\n\t ', map: { k: 'v', key: 'val' } },
}
const full = {
  ...partial,
  integer: 4102,
  float: 23.43,
  string: 'outside',
  password: 'unbreakable',
  map: { see: 'yes', no: 'no' },
  secretmap: { see: 'dont', me: 'you' },
  json: '{"hey": ["yooo", 1]}',
  file: 'filecontent',
  secretfile: 'somesecrethere',
  variant_builtin: 'host-1',
  plain_group: { ...partial.plain_group, simple: 'ingroup' },
  activatable_group: { simple: 'inactive', list: ['one', 'two'] },
}
const forms = {
  stored: { values: { ...partial, secretmap: {} }, active: {} },
  partial: { values: partial, active: { activatable_group: false } },
  full: { values: full, active: { activatable_group: true } },
}

async function estate(bundles, name, serviceNames, hostNames, hostForms = []) {
  const store = scratchStore()
  const [clusterBundle, providerBundle] = await Promise.all(bundles.map((bundle) => loadCorpusBundle(store, bundle)))
  const clusterId = createCluster(store, { name, bundleId: clusterBundle })
  const hostType = bundlePrototypes(store, providerBundle, 'host')[0].id
  const providerId = createProvider(store, {
    name: name === 'cluster_1' ? 'provider' : 'Host Provider',
    bundleId: providerBundle,
  })
  // ADCM's tests use names that its own rule for hosts refuses.
  const hostIds = insertObjects(
    store,
    hostNames.map((host) => ({ type: 'host', name: host, prototypeId: hostType, parentId: providerId })),
  )
  createConfigs(store, hostIds)
  const configure = (id, form) =>
    saveConfig(store, getObject(store, id), form, { message: '', author: null, byBundle: true })
  // One variant offers only hosts that are in no cluster, so these are saved first.
  hostForms.forEach((form, index) => configure(hostIds[index], form))
  store.db
    .update(objects)
    .set({ clusterId })
    .where(isAmong(objects.id, hostIds.slice(0, 2)))
    .run()
  addServices(store, clusterId, serviceNames)
  const topology = readTopology(store, clusterId)
  const components = componentsOf(topology)
  applyDelta(store, {
    add: hostIds.slice(0, 2).map((hostId) => ({ hostId, componentId: components[0].id })),
    remove: [],
  })
  const privateDir = scratchFolder()
  const [host_1, host_2] = hostIds.map((id) => ({ id, prototype: { id: hostType } }))
  const context = {
    cluster: { id: clusterId },
    provider: { id: providerId },
    hostprovider: { id: providerId },
    host_1,
    host_2,
    service: { id: topology.services[0].id },
    component: { id: components[0].id },
    filedir: join(privateDir, 'files'),
    service_type_id: topology.services[0].prototypeId,
    component_type_id: components[0].prototypeId,
    host_1_type_id: hostType,
    job_id: TEST_JOB_ID,
    task_id: TEST_RUN_ID,
  }
  const jobs = (objectId, action, more = {}) => preparedJobs(store, { objectId, action, ...more }, privateDir)
  return { store, topology, components, context, jobs, configure }
}

async function fullEstate(hostNames = ['host-1', 'host-2']) {
  const hostForms = hostNames.map((name) => (name === 'host-2' ? forms.full : forms.stored))
  const built = await estate(
    ['cm__cluster_full_config', 'cm__provider_full_config'],
    'Main Cluster',
    ['all_params'],
    hostNames,
    hostForms,
  )
  const { cluster, service, component, provider } = built.context
  for (const { id } of [service, component, provider]) built.configure(id, forms.stored)
  built.configure(cluster.id, forms.full)
  return built
}

/** The console's own settings and folders are Windlass's; everything else must be as ADCM has it. */
function expectExtraVars({ extraVars, projectDir }, name, context) {
  const bundle = { hash: basename(projectDir) }
  const expected = expectedByAdcm(`action_configs/${name}`, {
    ...context,
    cluster_bundle: bundle,
    hostprovider_bundle: bundle,
  })
  const actual = asRead(extraVars)
  expect(actual.context, name).toEqual(expected.context)
  // ADCM's test sends a part of each form; Windlass fills in the rest.
  expect({ config: actual.job.config }, name).toMatchObject({ config: expected.job.config })
  expect(actual.job, name).toEqual({
    ...expected.job,
    config: actual.job.config,
    playbook: expected.job.playbook.replace(`/data/bundle/${bundle.hash}`, projectDir),
  })
  expect(Object.keys(actual.env)).toEqual(expect.arrayContaining(Object.keys(expected.env)))
  expect(Object.keys(actual.adcm.config)).toEqual(Object.keys(expected.adcm.config))
}

describe.skipIf(!hasCorpus)("the corpus of ADCM's own expectations", () => {
  test('cluster, services and hosts', async () => {
    const { topology, components, context, jobs } = await estate(
      ['cm__cluster_1', 'cm__provider'],
      'cluster_1',
      ['service_two_components'],
      ['host_1', 'host_2'],
    )
    const { all } = asRead((await jobs(context.cluster.id, 'action_on_cluster'))[0].inventory)
    const hosts = { hosts: { host_1: {}, host_2: {} } }
    expect(all.children).toEqual({
      CLUSTER: hosts,
      service_two_components: hosts,
      'service_two_components.component_1': hosts,
    })
    expect(all.vars.cluster).toEqual(expectedByAdcm('cluster', { id: context.cluster.id }))
    expect(all.vars.services).toEqual(
      expectedByAdcm('service_two_components', {
        service_id: topology.services[0].id,
        component_1_id: components[0].id,
        component_2_id: components[1].id,
      }),
    )
    expect(all.hosts).toEqual(
      expectedByAdcm('two_hosts', { host_1_id: context.host_1.id, host_2_id: context.host_2.id }),
    )
  })

  test('every type of parameter, on clusters, providers and hosts', async () => {
    const { context, jobs } = await fullEstate()
    for (const [{ id }, name] of [
      [context.provider, 'provider_full'],
      [context.host_1, 'host_1_full'],
      [context.host_2, 'host_2_full'],
    ]) {
      expect(asRead((await jobs(id, 'dummy'))[0].inventory)).toEqual(
        expectedByAdcm(join('configs_and_imports', name), context),
      )
    }
    const { vars } = asRead((await jobs(context.component.id, 'dummy'))[0].inventory).all
    const expected = expectedByAdcm('configs_and_imports/vars_no_imports', context)
    expect(vars.cluster).toEqual(expected.cluster)
    expect(vars.services.all_params.all_params_component).toEqual(expected.services.all_params.all_params_component)
    expect(readFileSync(vars.cluster.config.secretfile, 'utf8')).toBe('somesecrethere')
  })

  test('imports, single, multiple and by default', async () => {
    const { store, context, jobs, configure } = await fullEstate()
    const bundleId = await loadCorpusBundle(store, 'cm__cluster_config_host_group')
    const clusters = ['one', 'two'].map((name) => createCluster(store, { name, bundleId }))
    const services = clusters.map((id) => addServices(store, id, ['for_export'])[0])
    const [export_cluster_1, export_cluster_2] = clusters.map((id) => ({ id }))
    const expected = (name) =>
      expectedByAdcm(`configs_and_imports/${name}`, { ...context, export_cluster_1, export_cluster_2 }).cluster.imports
    const imported = async () => asRead((await jobs(context.cluster.id, 'dummy'))[0].inventory).all.vars.cluster.imports
    const rows = (integer, string) => ({ list_of_dicts: [{ integer, string }] })
    configure(clusters[0], {
      values: { just_integer: 100, variant_inline: 'f', plain_group: rows(2, 'two') },
      active: {},
    })
    const secretmap = { agk1: 'agv1', agk2: 'agv2', one: 'two' }
    configure(services[1], {
      values: { just_integer: 100, plain_group: rows(3, 'three'), activatable_group: { secretmap } },
      active: { activatable_group: true },
    })

    const [withDefaults] = addServices(store, context.cluster.id, ['imports_with_defaults'])
    configure(withDefaults, {
      values: { another_stuff: { hehe: 30.43 }, plain_group: { listofstuff: ['204'] } },
      active: {},
    })
    expect(await imported()).toEqual({
      for_export: [{ another_stuff: { hehe: 30.43 } }],
      very_complex: { activatable_group: null, plain_group: { listofstuff: ['204'] } },
    })
    bindImport(store, context.service.id, 'very_complex', [clusters[0]])
    bindImport(store, context.service.id, 'for_export', [services[0]])
    expect(await imported()).toEqual(expected('vars_single_imports'))
    bindImport(store, context.cluster.id, 'very_complex', [clusters[1]])
    bindImport(store, context.cluster.id, 'for_export', services)
    expect(await imported()).toEqual(expected('vars_multiple_imports'))
  })

  test('extra vars of each kind of owner', async () => {
    const { context, jobs } = await fullEstate(['host-1', 'host-2', 'host-3'])
    const { cluster, service, component, provider, host_1 } = context
    const onProvider = { ...forms.full, values: { ...full, variant_builtin: 'host-3' } }
    for (const [name, { id }, action, more] of [
      ['cluster', cluster, 'dummy'],
      ['service', service, 'with_config', { form: forms.full }],
      ['component', component, 'with_config', { form: forms.partial }],
      ['provider', provider, 'with_config', { form: onProvider }],
      ['host', host_1, 'with_config', { form: forms.partial }],
      ['cluster_on_host', host_1, 'with_config_on_host', { ownerId: cluster.id, verbose: true, form: forms.full }],
      ['service_on_host', host_1, 'with_config_on_host', { ownerId: service.id, verbose: true, form: forms.partial }],
      ['component_on_host', host_1, 'without_config_on_host', { ownerId: component.id, verbose: true }],
    ]) {
      expectExtraVars((await jobs(id, action, more))[0], name, context)
    }
  })

  test('paths of scripts', async () => {
    const store = scratchStore()
    const clusterId = createCluster(store, {
      name: 'Main Cluster',
      bundleId: await loadCorpusBundle(store, 'cm__cluster_various_path'),
    })
    const service = getObject(store, addServices(store, clusterId, ['as_cluster'])[0])
    const context = {
      cluster: { id: clusterId },
      service: { id: service.id },
      service_type_id: service.prototypeId,
      job_id: TEST_JOB_ID,
    }
    for (const [type, objectId] of [
      ['cluster', clusterId],
      ['service', service.id],
    ]) {
      for (const action of ['job_proto_relative', 'job_bundle_relative', 'task_mixed']) {
        for (const job of await preparedJobs(store, { objectId, action })) {
          expectExtraVars(
            job,
            [action, ...(action === 'task_mixed' ? [job.extraVars.job.job_name] : []), type].join('_'),
            context,
          )
        }
      }
    }
  })
})
