import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { newStep } from '../shared/plan.ts'
import { withAdcmPlugins } from '../electron/adcm-plugins/session.ts'
import { setConnections } from '../electron/ansible/connections.ts'
import { testConnections, trustHostKey } from '../electron/ansible/connection-check.ts'
import { vaulted } from '../electron/ansible/console-vault.ts'
import { createInstanceGroup } from '../electron/ansible/remote/instance-groups.ts'
import { addNode, capacityOf, nodesNamed } from '../electron/ansible/remote/nodes.ts'
import { probeNode, trustNodeKey } from '../electron/ansible/remote/probe.ts'
import { knownHostsFile } from '../electron/ansible/ssh/host-keys.ts'
import { play, sshStore } from '../electron/ansible/testing/play.ts'
import { setHostRouting } from '../electron/planning/placement/cluster-routing.ts'
import { remotesOf } from '../electron/planning/placement/host-routes.ts'
import { scratchFolder } from '../electron/platform/testing/files.ts'
import { scriptedRuns } from '../electron/runs/testing/scripted-runs.ts'
import { objects } from '../electron/store/schema/topology.ts'
import { createCluster } from '../electron/topology/clusters.ts'
import { getObject } from '../electron/topology/objects.ts'
import { hasNamespaces, labPassword, startLab, type Lab } from './lab/lab.ts'

describe.skipIf(!hasNamespaces)('jobs on execution nodes', { timeout: 90_000 }, () => {
  let lab: Lab
  beforeAll(async () => void (lab = await startLab({ zones: true })), 60_000)
  afterAll(() => lab.stop())

  function zones() {
    const store = sshStore()
    for (const zone of ['a', 'b']) {
      const { name, address, port, user, keyFile } = lab.host(`x${zone}`)
      addNode(store, name, { connection: { address, port, user, keyFile } })
      createInstanceGroup(store, `zone-${zone}`, { nodes: [name] })
    }
    const hosts = lab.hosts.map(({ name, address, user, keyFile }) => {
      const { id } = store.db.insert(objects).values({ type: 'host', name, uuid: name }).returning().get()
      setConnections(store, [id], { address, user, ...(name === 'a2' ? { password: labPassword } : { keyFile }) })
      return { id, name }
    })
    const node = (name: string) => nodesNamed(store, [name])[0]!
    const inventory = { all: { hosts: { a1: {}, a2: {}, b1: {} } } }
    return { store, hosts, node, inventory, remote: { instanceGroup: 'zone-a', node: node('xa') } }
  }

  test('a job takes along its files, plugins, secrets and socket, and leaves nothing', async () => {
    const { store, hosts, inventory, remote } = zones()
    const socket = join(scratchFolder(), 'socket')
    const server = createServer((client) => client.end('the console answers'))
    await once(server.listen(socket), 'listening')
    onTestFinished(() => void server.close())
    const plugin = `
import os, socket
class FilterModule:
    def filters(self):
        def ask(_):
            console = socket.socket(socket.AF_UNIX)
            console.connect(os.environ['CALL_BACK'])
            return console.recv(100).decode() + ' at ' + os.environ['CALL_BACK']
        return {'ask': ask}`
    const plugins = scratchFolder()
    symlinkSync(join(scratchFolder({ 'ask.py': plugin }), 'ask.py'), join(plugins, 'ask.py'))
    const privateDir = scratchFolder({ 'files/motto': 'café' })
    const site = `
- hosts: a1,a2
  gather_facts: false
  tasks:
    - raw: echo {{ secret }} {{ lookup('file', motto) }} >~/proof
    - debug: { msg: "{{ secret }} in {{ playbook_dir }} from {{ lookup('pipe', 'hostname') }}, {{ 0 | ask }}" }
    - fail: { msg: "not {{ secret }}" }
      when: inventory_hostname == 'a2'`
    const job = {
      hosts,
      inventory,
      extraVars: { secret: vaulted('swordfish'), motto: join(privateDir, 'files/motto') },
      secrets: ['swordfish'],
      pluginPaths: { filter: [plugins] },
      sockets: { CALL_BACK: socket },
    }
    const played = await play({ 'site.yml': site }, job, { store, remote, privateDir })

    expect(played).toMatchObject({ status: 'failed', reason: 'Failed on a2: not ********', exitCode: 2 })
    for (const name of ['a1', 'a2'])
      expect(readFileSync(join(lab.host(name).home, 'proof'), 'utf8')).toBe('swordfish café\n')
    const said = played.events.find((event) => event.type === 'result' && event.task === 2)!.text
    const [, folder, forwarded] = /\*{8} in (\/tmp\/windlass-job-\w+)\/.* from xa, the console answers at ([^"]+)/.exec(
      said,
    )!
    expect([folder!, forwarded!, `${folder}.ask`].filter((path) => existsSync(path))).toEqual([])
    expect(played.log).not.toMatch(new RegExp(`swordfish|${labPassword}|PRIVATE KEY`))
    expect(await lab.host('xa').run('cat /proc/[0-9]*/cmdline 2>&1 || true')).not.toContain(folder)
    expect(readFileSync(knownHostsFile(store, 'zone-a'), 'utf8')).toContain(lab.host('a1').hostKey)
  })

  test('a pause on a node is put to the operator', async () => {
    const { store, remote } = zones()
    const site = `
- hosts: localhost
  gather_facts: false
  tasks:
    - { pause: { prompt: Where }, register: asked }
    - debug: { msg: "{{ asked.user_input }} on {{ lookup('pipe', 'hostname') }}" }`
    const ask = ({ prompt }, reply) => reply(`${prompt} else but`)
    expect((await play({ 'site.yml': site }, {}, { store, remote, ask })).log).toContain('Where else but on xa')
  })

  test("a playbook on a node calls ADCM's plugins", async () => {
    const { store, remote } = zones()
    const owner = getObject(store, createCluster(store, { name: 'prod' }))
    const site = `
- hosts: localhost
  gather_facts: false
  tasks:
    - adcm_state: { type: cluster, state: "set on {{ lookup('pipe', 'hostname') }}" }`
    const played = await withAdcmPlugins({ store, runId: 1, jobId: 1, owner }, { hosts: [], secrets: [] }, (job) =>
      play({ 'site.yml': site }, job, { store, remote }),
    )

    expect(played.status, played.log).toBe('success')
    expect(getObject(store, owner.id).state).toBe('set on xa')
  })

  test('a step with two buckets runs each on its own node, and ends when both have', async () => {
    const { store, hosts, inventory } = zones()
    const site = `
- hosts: all
  gather_facts: false
  tasks:
    - raw: echo {{ lookup('pipe', 'hostname') }} {{ groups.all | length }} >>~/through`
    const projectDir = scratchFolder({ 'site.yml': site })
    const job = { projectDir, playbooks: [join(projectDir, 'site.yml')], inventory, hosts, extraVars: {}, secrets: [] }
    const runs = await scriptedRuns({ prepare: () => ({ type: 'ansible', job }) }, store)
    const buckets = [
      { instanceGroups: ['zone-a'], hosts: ['a1', 'a2'], value: 'zone-a' },
      { instanceGroups: ['zone-b'], hosts: ['b1'], value: 'zone-b' },
    ]
    const steps = [newStep({ id: 'both', title: 'Both', type: 'ansible', buckets })]
    const runId = await runs.launch({ title: 'Zones', clusterId: null, steps, edges: [], warnings: [] })

    expect(await runs.finish(runId)).toMatchObject({ status: 'success', reason: null })
    expect(runs.steps(runId).both!.jobs.map(({ node }) => node)).toEqual(['xa', 'xb'])
    expect(lab.hosts.map(({ home }) => readFileSync(join(home, 'through'), 'utf8'))).toEqual([
      'xa 3\n',
      'xa 3\n',
      'xb 3\n',
    ])
  })

  const waiting = (mark: string) => `
- hosts: localhost
  gather_facts: false
  tasks:
    - raw: echo {{ playbook_dir }} >${mark}; exec sleep 4711
    - raw: touch ${mark}.later`

  test('a cancel stops the job on the node', async () => {
    const { store, remote } = zones()
    const mark = join(scratchFolder(), 'mark')
    const stopper = new AbortController()
    const playing = play({ 'site.yml': waiting(mark) }, {}, { store, remote, signal: stopper.signal })
    await expect.poll(() => readFileSync(mark, 'utf8'), { timeout: 60_000 }).toContain('windlass-job')
    stopper.abort()

    expect(await playing).toMatchObject({ status: 'cancelled', log: expect.not.stringContaining('did not confirm') })
    expect(await lab.host('xa').run('cat /proc/[0-9]*/cmdline 2>&1 || true')).not.toMatch(/4711|ansible/)
    expect([`${mark}.later`, readFileSync(mark, 'utf8').trim()].filter((path) => existsSync(path))).toEqual([])
  })

  test('a lost node fails its job; when it returns with another key, that must be trusted', async () => {
    const { store, node } = zones()
    const mark = join(scratchFolder(), 'mark')
    const playing = play(
      { 'site.yml': waiting(mark) },
      {},
      { store, remote: { instanceGroup: 'zone-b', node: node('xb') } },
    )
    await expect.poll(() => readFileSync(mark, 'utf8'), { timeout: 60_000 }).toContain('windlass-job')
    await lab.host('xb').changeHostKey()

    expect(await playing).toMatchObject({
      status: 'failed',
      reason: expect.stringMatching(/^The execution node xb was lost during the job\. \w/),
    })
    expect(node('xb').health!.problem).not.toBeNull()
    await expect(trustNodeKey(store, node('xb'), 'SHA256:other')).rejects.toThrow('nothing was trusted')
    await trustNodeKey(store, node('xb'), node('xb').health!.refusedKey!.fingerprint)
    expect(node('xb').health).toMatchObject({
      problem: null,
      machine: { ansibleVersion: expect.stringMatching(/^2\./) },
    })
    expect(capacityOf(node('xb'))).toBeGreaterThanOrEqual(4)
    expect(existsSync(readFileSync(mark, 'utf8').trim())).toBe(false)
    await lab.host('xb').powerOff()
    await probeNode(store, node('xb'))
    expect(node('xb').health).toMatchObject({ problem: expect.any(String), refusedKey: null })
  })

  test('a routed host is tested from its node, against the keys recorded for that zone', async () => {
    const { store, hosts } = zones()
    const { id } = hosts[0]!
    setHostRouting(store, [id], 'zone-a')
    const setting = { remotes: remotesOf(store, [id]) }
    writeFileSync(knownHostsFile(store, 'zone-a'), `${lab.host('a1').address} ${lab.host('a2').hostKey}\n`)

    const [refused] = await testConnections(store, [id], setting)
    expect(refused).toMatchObject({ status: 'unreachable', keyRefused: true })
    expect(await trustHostKey(store, id, refused!.hostKey!.fingerprint, setting)).toMatchObject({ status: 'ok' })
  })
})
