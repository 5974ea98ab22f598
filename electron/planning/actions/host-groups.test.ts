import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { scratchConsole } from '../../api/testing/scratch-console.ts'
import { createVault } from '../../formats/vault.ts'
import { scratchFolder } from '../../platform/testing/files.ts'

const bundleText = (size = '{name: size, type: integer, default: 1}') => `
- type: cluster
  name: app
  version: 1
  config_group_customization: true
  config:
    - ${size}
    - {name: note, type: string, default: plain}
    - {name: pin, type: password, default: owner-pin}
    - {name: fixed, type: integer, default: 1, group_customization: false}
    - {name: tls, type: group, activatable: true, active: false, subs: [{name: cert, type: string}]}
  actions:
    report:
      {type: job, masking: , allow_for_action_host_group: true, script: report.yaml, script_type: ansible}
    hold:
      type: task
      masking:
      allow_for_action_host_group: true
      scripts: &holding
        - {name: wait, script: wait.py, script_type: python}
        - {name: report, script: report.yaml, script_type: ansible}
    adopt:
      type: task
      masking:
      scripts:
        - name: duplicate
          script: host_manage
          script_type: internal
          params: {operation: add_duplicates, source: [{type: cluster, cluster_name: prod}]}
        - {name: report, script: report.yaml, script_type: ansible}
`

async function estate() {
  const { call } = scratchConsole()
  const out = join(scratchFolder(), 'seen.json')
  const folder = scratchFolder({
    'config.yaml': bundleText(),
    'wait.py': 'import signal; signal.pause()',
    'report.yaml': `- hosts: localhost
  gather_facts: false
  tasks:
    - copy:
        dest: ${out}
        content: >-
          {"groups": {{ groups | to_json }}, "hosts": { {% for name in groups.CLUSTER %}{% set host = hostvars[name] %}
          "{{ name }}": {{ [host.cluster.config.size, host.cluster.config.note, host.cluster.config.pin | string,
            host.ansible_host | default(none), host.ansible_user | default(none),
            host.ansible_become_pass | default('') | string] | to_json }}{{ '' if loop.last else ',' }}{% endfor %} } }`,
  })
  const { id: bundleId } = await call('bundles.load', { path: folder })
  const cluster = async (name) => (await call('clusters.create', { name, bundleId })).id
  const [prod, umbrella] = [await cluster('prod'), await cluster('umbrella')]
  const { createdIds: hostIds } = await call('hosts.add', { text: 'db[1:3]', clusterId: prod })
  const launch = (objectId, action, more = {}) =>
    call('runs.launch', { request: { kind: 'action', objectId, action, ...more } })
  async function report(objectId, more = {}) {
    expect(await call('runs.wait', await launch(objectId, 'report', more))).toMatchObject({ status: 'success' })
    return JSON.parse(readFileSync(out, 'utf8'))
  }
  const group = async (type, name, members) =>
    (await call('hostGroups.create', { ownerId: prod, type: `${type}_host_group`, name, hostIds: members })).id
  return { call, folder, bundleId, prod, umbrella, hostIds, launch, report, group }
}

test("Ansible reads a group's own values over the owner's, and an action host group as target", async () => {
  const { call, prod, hostIds, report, group } = await estate()
  const [groupId, canary] = [
    await group('config', 'big', hostIds.slice(0, 2)),
    await group('action', 'canary', [hostIds[2]]),
  ]
  const changes = [
    { key: 'size', value: 8 },
    { key: 'pin', value: 'group-pin' },
  ]
  await call('config.set', { objectId: prod, groupId, changes })
  await call('config.set', { objectId: prod, changes: [{ key: 'note', value: 'later' }] })
  const { groups, hosts } = await report(prod, { groupId: canary })
  expect(groups).toMatchObject({ [`chg_${groupId}`]: ['db1', 'db2'], target: ['db3'] })
  expect(hosts.db2.slice(0, 3)).toEqual([8, 'later', 'group-pin'])
  expect(hosts.db3.slice(0, 3)).toEqual([1, 'later', 'owner-pin'])
})

test('overrides are checked, have a history, and survive a reload for as long as they fit', async () => {
  const { call, folder, bundleId, prod, hostIds, group } = await estate()
  const address = { objectId: prod, groupId: await group('config', 'big', hostIds) }
  const set = (key, value) => call('config.set', { ...address, changes: [{ key, value }] })
  const own = async () => (await call('config.get', address)).overrides.own
  await expect(set('fixed', 2)).rejects.toMatchObject({ problems: [{ field: 'fixed' }] })
  await expect(set('tls', true)).rejects.toMatchObject({ problems: [{ field: 'tls/cert' }] })
  await expect(group('config', 'rival', [hostIds[0]])).rejects.toThrow('cannot join')
  expect(await call('hostGroups.list', { ownerId: prod })).toHaveLength(1)

  expect(await set('size', 1)).toEqual({ revision: 2, changed: true })
  expect(await set('size', 1)).toEqual({ revision: 2, changed: false })
  await set('pin', 'group-pin')
  const answers = [await call('config.get', address), await call('config.diff', { ...address, from: 1, to: 3 })]
  expect(JSON.stringify(answers)).not.toMatch(/group-pin|owner-pin/)
  await call('config.follow', { ...address, paths: ['size'] })
  expect(await own()).toEqual(['pin'])
  await call('config.restore', { ...address, revision: 3 })
  expect(await own()).toEqual(['size', 'pin'])

  writeFileSync(join(folder, 'config.yaml'), bundleText('{name: size, type: list, default: [a]}'))
  expect((await call('bundles.reload', { bundleId })).notes).toEqual([expect.stringContaining('size on the group big')])
  expect(await own()).toEqual(['pin'])
})

test('a blocking run on a group freezes its groups; non-blocking ones may overlap on different groups', async () => {
  const { call, prod, hostIds, launch, group } = await estate()
  const [first, second] = [await group('action', 'a', hostIds), await group('action', 'b', hostIds)]
  await expect(launch(prod, 'adopt', { groupId: first })).rejects.toThrow('no action named adopt')
  await expect(launch(prod, 'hold', { groupId: await group('action', 'none', []) })).rejects.toThrow(
    'cannot be launched',
  )
  const blocking = await launch(prod, 'hold', { groupId: first })
  await expect(call('hostGroups.delete', { groupId: second })).rejects.toMatchObject({ code: 'conflict' })
  await call('runs.cancel', blocking)
  await call('runs.wait', blocking)

  await launch(prod, 'hold', { groupId: first, blocking: false })
  await launch(prod, 'hold', { groupId: second, blocking: false })
  await expect(launch(prod, 'hold', { groupId: first, blocking: false })).rejects.toThrow('cannot be launched')
  expect((await call('objects.get', { objectId: prod })).concerns).toMatchObject([{ kind: 'flag' }, { kind: 'flag' }])
})

test('a run waits for machines that it gains on its way, unless it is non-blocking', async () => {
  const { call, prod, umbrella, launch } = await estate()
  const holder = await launch(prod, 'hold')
  const adopter = await launch(umbrella, 'adopt')
  await vi.waitFor(async () => {
    expect((await call('runs.get', adopter)).waitingFor).toBe(
      `run ${holder.runId} (hold on prod), which works on db1, db2, db3`,
    )
  }, 20_000)
  await call('runs.cancel', adopter)
  await call('runs.wait', adopter)
  const free = await launch(umbrella, 'hold', { blocking: false })
  expect(await call('runs.get', free)).toMatchObject({ status: 'running', waitingFor: null })
  const waiter = await launch(umbrella, 'report')
  expect(await call('runs.get', waiter)).toMatchObject({ status: 'queued' })
  await call('runs.cancel', holder)
  expect(await call('runs.wait', waiter)).toMatchObject({ status: 'success' })
})

test('a duplicate logs in as its original does, under any name and whatever cluster holds the original', async () => {
  const { call, umbrella, hostIds, report } = await estate()
  const secret = createVault('default', 'open sesame').encrypt('sudo-secret')
  const source = scratchFolder({
    'hosts.yml': `all:
  vars:
    team: ops
    ansible_user: "{{ team }}-user"
    ansible_become_pass: !vault ${JSON.stringify(secret)}
  hosts: {web_1: {ansible_host: web.example}}`,
  })
  const { clusterId } = await call('inventory.import', {
    sources: [join(source, 'hosts.yml')],
    into: { name: 'legacy' },
    vaultPasswords: { default: 'open sesame' },
    storePasswords: true,
  })
  const [web] = await call('hosts.list', { clusterId })
  const { created } = await call('duplicates.create', {
    clusterId: umbrella,
    hostIds: [hostIds[0], hostIds[1], web.id],
  })
  await call('hosts.update', { hostId: created[0], name: 'renamed' })
  await call('connections.set', { hostIds: [hostIds[1]], changes: { user: 'deploy' } })
  const { groups, hosts } = await report(umbrella)
  expect(groups).toMatchObject({ CLUSTER: ['renamed', 'db2', 'web_1'], ungrouped: [] })
  expect(groups.CLUSTER.map((name) => hosts[name].slice(3))).toEqual([
    ['db1', null, ''],
    [null, 'deploy', ''],
    ['web.example', 'ops-user', 'sudo-secret'],
  ])
})

test('a duplicate is known by its original, outlives that cluster, and keeps the original from being deleted', async () => {
  const { call, prod, umbrella, hostIds } = await estate()
  const duplicate = (ids, clusterId = umbrella) => call('duplicates.create', { clusterId, hostIds: ids })
  const { created } = await duplicate(hostIds.slice(0, 2))
  await call('hosts.update', { hostId: created[0], name: 'db3' })
  await expect(duplicate(hostIds)).rejects.toMatchObject({
    problems: [{ message: expect.stringMatching(/same name: db3/) }],
  })
  expect(await duplicate(hostIds.slice(0, 2))).toEqual({ created: [], present: created, owned: [] })
  expect(await duplicate(created, prod)).toEqual({ created: [], present: [], owned: hostIds.slice(0, 2) })

  await call('clusters.delete', { clusterId: prod })
  expect(await call('duplicates.sharing', {})).toEqual([{ sourceId: null, targetId: umbrella, hostCount: 2 }])
  await expect(call('hosts.delete', { hostIds })).rejects.toThrow('No host was deleted')
  await expect(call('duplicates.remove', { hostIds })).rejects.toThrow('No duplicate was removed')
  await call('duplicates.remove', { hostIds: [created[0]] })
  await call('hosts.leave', { hostIds: [created[1]] })
  await call('hosts.delete', { hostIds })
  expect(await call('hosts.list', {})).toEqual([])
})
