import { expect, test } from 'vitest'
import { addHosts } from '../add-hosts.ts'
import { deleteCluster, updateCluster } from '../clusters.ts'
import { leaveCluster, setHostsEnabled, updateHost } from '../hosts.ts'
import { saveMapping } from '../mapping.ts'
import { getObject } from '../objects.ts'
import { addServices, removeServices } from '../services.ts'
import { buildCluster, refusalOf } from '../testing/clusters.ts'
import { holdForRun, lowerFlags, raiseFlag, releaseRun } from './raise.ts'
import { concernsOf } from './read.ts'

const estate = {
  bundle: `
- { type: cluster, name: shop, version: 1 }
- { type: service, name: db, version: 1, components: { server: , backup: } }
- { type: service, name: web, version: 1, components: { app: } }
- { type: service, name: mail, version: 1, components: { relay: } }
`,
  services: ['db', 'web', 'mail'],
  hosts: 'h1 h2 spare',
  mapping: { 'db.server': ['h1'], 'web.app': ['h1'], 'mail.relay': ['h2'] },
}
const everything = ['prod', 'db', 'db.server', 'db.backup', 'web', 'web.app', 'mail', 'mail.relay', 'h1', 'h2', 'spare']
const install = { runId: 7, action: 'install', title: 'Install' }

test.each([
  ['lock', 'prod', 'prod db db.server db.backup web web.app mail mail.relay h1 h2'],
  ['lock', 'db', 'prod db db.server db.backup web web.app h1'],
  ['flag', 'db', 'prod db db.server db.backup h1'],
  ['flag', 'db.server', 'prod db db.server h1'],
  ['lock', 'db.backup', 'prod db db.backup'],
  ['lock', 'h2', 'prod mail mail.relay h2'],
  ['lock', 'spare', 'spare'],
])('a %s on %s reaches %s', async (kind, owner, expected) => {
  const { store, clusterId, idOf } = await buildCluster(estate)
  const objectOf = (name: string) => getObject(store, name === 'prod' ? clusterId : idOf(name))
  const reached = () =>
    everything.filter((name) => concernsOf(store, objectOf(name)).some((concern) => concern.kind === kind))
  holdForRun(store, objectOf(owner).id, { ...install, blocking: kind === 'lock' })
  expect(reached().join(' ')).toBe(expected)
  releaseRun(store, install.runId)
  expect(reached()).toEqual([])
})

test('each issue names its remedy, and clears itself', async () => {
  const { store, clusterId, placements } = await buildCluster({
    bundle: `
- { type: cluster, name: shop, version: 1 }
- { type: service, name: core, version: 1, required: true }
- type: service
  name: db
  version: 1
  requires: [{ service: core }]
  config: [{ name: port, type: integer }]
  components: { server: { constraint: [1] } }
`,
    services: ['db'],
    hosts: 'h1',
  })
  const issues = () =>
    concernsOf(store, getObject(store, clusterId)).map(
      ({ name, remedy }) => `${name}: ${remedy.object.name}/${remedy.tab}`,
    )
  expect(issues()).toEqual([
    'config: db/configuration',
    'service: prod/services',
    'requirement: prod/services',
    'host-component: prod/mapping',
  ])
  addServices(store, clusterId, ['core'])
  saveMapping(store, clusterId, { add: placements({ 'db.server': ['h1'] }), remove: [] })
  expect(issues()).toEqual(['config: db/configuration'])
})

test('a blocking run anywhere in a cluster holds off the edits that would change its inventory', async () => {
  const { store, clusterId, idOf, placements } = await buildCluster(estate)
  holdForRun(store, idOf('mail.relay'), { ...install, blocking: true })
  for (const edit of [
    () => saveMapping(store, clusterId, { add: placements({ 'db.backup': ['h1'] }), remove: [] }),
    () => addHosts(store, { text: 'h3', clusterId }),
    () => leaveCluster(store, [idOf('spare')]),
    () => updateHost(store, idOf('h1'), { name: 'h9' }),
    () => setHostsEnabled(store, [idOf('h1')], false),
    () => removeServices(store, clusterId, ['web']),
    () => updateCluster(store, clusterId, { name: 'other' }),
    () => deleteCluster(store, clusterId),
  ]) {
    expect(refusalOf(edit)).toContain('"Install" is running (run 7).')
  }
})

test("a flag is raised once, and lowering flags leaves a run's own", async () => {
  const { store, clusterId } = await buildCluster(estate)
  holdForRun(store, clusterId, { ...install, blocking: false })
  expect([1, 2].map(() => raiseFlag(store, clusterId, 'restart', 'Restart needed.'))).toEqual([true, false])
  expect([1, 2].map(() => lowerFlags(store, [clusterId]))).toEqual([true, false])
  expect(concernsOf(store, getObject(store, clusterId))).toMatchObject([{ name: 'adcm_running_job_install' }])
})
