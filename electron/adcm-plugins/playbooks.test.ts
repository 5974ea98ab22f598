import { eq } from 'drizzle-orm'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { ansibles, sshStore } from '../ansible/testing/play.ts'
import { objects } from '../store/schema/topology.ts'
import { addHosts } from '../topology/add-hosts.ts'
import { readConfigs } from '../topology/config/current.ts'
import { getObject, readObjects } from '../topology/objects.ts'
import { buildCluster } from '../topology/testing/clusters.ts'
import { buildProvider, consoleOn } from './testing/console.ts'

const fixture = (name) => readFileSync(join(import.meta.dirname, 'testing', name), 'utf8')
const script = (file) => `{name: ${file}, script: ${file}, script_type: ${file.endsWith('.py') ? 'python' : 'ansible'}}`
const action = (files, more = '') => `{type: task, masking: , scripts: [${files.map(script)}]${more}}`
const playbook = (hosts, ...tasks) =>
  `- hosts: ${hosts}\n  gather_facts: false\n  tasks:\n${tasks.map((task) => `    - ${task}\n`).join('')}`

const bundle = `
- type: cluster
  name: app
  version: 1
  allow_maintenance_mode: true
  config:
    - {name: note, type: string, default: none}
    - {name: pin, type: password, default: pin-1234}
    - {name: copy, type: password, required: false}
    - {name: fresh, type: password, required: false}
    - {name: data, type: json, required: false, read_only: any}
    - {name: tls, type: group, activatable: true, subs: [{name: port, type: integer, default: 443}]}
  actions:
    tour: ${action(['tour.yaml', 'after.yaml'])}
- type: service
  name: db
  version: 1
  config: [{name: size, type: integer, default: 1}]
  components: {server: }
- type: service
  name: old
  version: 1
  components: {part: }
  actions:
    retire: ${action(['retire.yaml', 'retired.yaml'], ', host_action: true, allow_in_maintenance_mode: true')}`

describe.each(ansibles)('on $label', ({ executable }) => {
  test("a cluster's playbooks change it, and report checks and logs", async () => {
    const files = {
      'tour.yaml': fixture('cluster.yaml'),
      'after.yaml': fixture('cluster-after.yaml'),
      'note.txt': 'café\n',
    }
    const { store, clusterId, idOf } = await buildCluster({
      store: sshStore(),
      bundle,
      files: { ...files, 'retire.yaml': '', 'retired.yaml': '' },
      services: ['db', 'old'],
      hosts: 'h[1:5]',
    })
    addHosts(store, { text: 'spare' })
    const { call, act } = await consoleOn(store, executable)
    const { status, log, jobIds } = await act(clusterId, 'tour')
    expect(status, log).toBe('success')
    expect(log).toContain('******** ********!')
    expect(log).not.toMatch(/made-by-the-job|pin-1234/)
    expect(getObject(store, clusterId).multiState).toEqual(['seen-h1', 'seen-h3', 'seen-h4', 'seen-h5'])
    expect(getObject(store, idOf('h1')).state).toBe('ready')
    expect(await call('objects.get', { objectId: idOf('db') })).toMatchObject({
      state: 'created',
      concerns: [{ kind: 'flag', name: 'restart', reason: 'Restart it' }],
    })
    expect(() => idOf('old')).toThrow('nothing named old')

    const [jobId] = jobIds
    const [group, single] = await call('reports.checks', { jobId })
    expect(group).toMatchObject({ type: 'group', title: 'Hosts', result: false, message: 'Some are not ready' })
    expect(group.content).toHaveLength(5)
    expect(group.content).toContainEqual({ type: 'check', title: 'Disk', host: 'h2', result: false, message: 'Full' })
    expect(single).toMatchObject({ type: 'check', result: true, message: 'It is ********' })
    const { attachments } = await call('reports.summary', { jobId })
    const [inline, file] = await Promise.all(
      attachments.map(({ id }) => call('reports.attachment', { attachmentId: id })),
    )
    expect(JSON.parse(inline.content)).toEqual({ pin: '********' })
    expect(file).toMatchObject({ name: 'file', format: 'txt', host: 'h1', content: 'café\n' })
  })

  test('a provider creates a host, which configures and deletes itself', async () => {
    const store = sshStore()
    const providerId = await buildProvider(store, {
      'config.yaml': `
- {type: provider, name: cloud, version: 1, config: [{name: last, type: string, required: false}], actions: {create: ${action(['create.yaml'])}}}
- {type: host, name: vm, version: 1, config: [{name: size, type: float, default: 1.5}], actions: {destroy: ${action(['destroy.yaml', 'farewell.py'])}}}`,
      'create.yaml': playbook(
        'localhost',
        '{adcm_add_host: {fqdn: vm1, description: New}, register: made}',
        `adcm_config: {type: host, host_id: "{{ made.host_id }}", key: size, value: 4}`,
      ),
      'destroy.yaml': playbook(
        'HOST',
        `assert: {that: ["size is float and size == 4", "lookup('adcm_config', 'provider', 'last', inventory_hostname) == 'vm1'"]}`,
        'adcm_delete_host:',
        'adcm_state: {type: provider, state: empty}',
      ),
      'farewell.py': 'import words; print(words.FAREWELL)',
      'pmod/words.py': 'FAREWELL = "It is gone."',
    })
    const { act } = await consoleOn(store, executable)
    const hosts = () => readObjects(store, eq(objects.parentId, providerId))
    const created = await act(providerId, 'create')
    expect(hosts(), created.log).toMatchObject([{ name: 'vm1', description: 'New' }])
    const { status, log } = await act(hosts()[0].id, 'destroy')
    expect(status, log).toBe('success')
    expect(log).toContain('It is gone.')
    expect(hosts()).toEqual([])
    expect(getObject(store, providerId).state).toBe('empty')
    expect(readConfigs(store, [providerId]).get(providerId).values.get('last')).toBe('vm1')
  })

  test("a service's host action ends a maintenance change and deletes the service, and the next script runs", async () => {
    const { store, clusterId, idOf } = await buildCluster({
      store: sshStore(),
      bundle,
      services: ['old'],
      hosts: 'h1 h2',
      mapping: { 'old.part': ['h1', 'h2'] },
      files: {
        'tour.yaml': '',
        'after.yaml': '',
        'retire.yaml': playbook(
          'target',
          'adcm_change_maintenance_mode: {type: host, value: true}',
          'adcm_delete_service:',
        ),
        'retired.yaml': playbook('target', 'assert: {that: not services}', 'adcm_state: {type: cluster, state: bare}'),
      },
    })
    const [hostId, ownerId] = [idOf('h2'), idOf('old')]
    const { act } = await consoleOn(store, executable)
    store.db.update(objects).set({ maintenance: 'changing' }).where(eq(objects.id, hostId)).run()
    const { status, log } = await act(hostId, 'retire', { ownerId })
    expect(status, log).toBe('success')
    expect(getObject(store, hostId).maintenance).toBe('on')
    expect(getObject(store, clusterId).state).toBe('bare')
  })
})
