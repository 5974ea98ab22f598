import { mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pluginFiles, task } from '../electron/bundles/fuel/testing/plugin-files.ts'
import { packageRoot } from '../electron/platform/installation.ts'
import type { Call, Input } from '../shared/contract/index.ts'
import { hasNamespaces, labPassword, labUsers, type Lab, type LabHost } from './lab/lab.ts'
import { expect, test } from './support/fixtures.ts'
import { addLabNodes } from './support/zones.ts'

// The app runs as the lab's console, so even a failure of its guard reaches only a shim.
test.skip(!hasNamespaces, 'Reboots need root.')
test.describe.configure({ timeout: 300_000 })

type Request = Input<'runs.launch'>['request']

const PATIENT = { timeout: 120_000 }
const IMPATIENT_SECONDS = 30
const RECORD = task('shell', { cmd: 'cat /proc/sys/kernel/random/boot_id >> ~/boots' })
const reboot = (timeout: number, fields = {}) => task('reboot', { timeout }, fields)
const bootsOf = ({ home }: LabHost) => readFileSync(join(home, 'boots'), 'utf8').trim().split('\n')

const BUNDLE = `
- type: cluster
  name: kernel
  version: 1
  actions:
    restart:
      type: task
      states: { available: any, on_success: restarted }
      scripts:
        - { name: reboot, script_type: internal, script: reboot, params: { hosts: 'CLUSTER:!a2', timeout: 200 } }
`

function operate(call: Call, lab: Lab, folder: (files: Record<string, string>) => string) {
  async function add(names: string[], clusterId?: number) {
    const { createdIds } = await call('hosts.add', { text: names.join(' '), clusterId })
    for (const [index, name] of names.entries()) {
      const { address, port, user, keyFile, via } = lab.host(name)
      const hostIds = [createdIds[index]!]
      await lab.host(name).verifyShim()
      await call('connections.set', { hostIds, changes: { address, port, user, keyFile } })
      if (via) await call('routing.setHosts', { hostIds, instanceGroup: `zone-${via.at(-1)}` })
    }
    return createdIds
  }
  async function plugin(name: string, hosts: string[], tasks: string[]): Promise<Request> {
    const { id: clusterId } = await call('clusters.create', { name })
    await add(hosts, clusterId)
    const path = folder(pluginFiles({ 'tasks.yaml': tasks.join(''), 'scripts/none': '' }, { name }))
    mkdirSync(join(path, 'packages'))
    await call('plugins.enable', { clusterId, bundleId: (await call('bundles.load', { path })).id })
    return { kind: 'plugins', clusterId }
  }
  async function finish(runId: number) {
    const run = await call('runs.wait', { runId })
    const steps = await call('runs.steps', { runId })
    const jobIds = steps.flatMap(({ jobs }) => jobs.map(({ id }) => id))
    const logs = await Promise.all(jobIds.map((jobId) => call('logs.read', { jobId })))
    const hosts = await Promise.all(jobIds.map((jobId) => call('reboots.hosts', { jobId })))
    const log = logs.flatMap(({ rows }) => rows.map(({ text }) => text)).join('')
    return { ...run, log, hosts: hosts.flat(), phases: hosts.flat().map(({ host, phase }) => `${host} ${phase}`) }
  }
  const launch = async (request: Request) => (await call('runs.launch', { request })).runId
  return { add, plugin, launch, finish, run: async (request: Request) => finish(await launch(request)) }
}

test.describe('with execution nodes', () => {
  test.use({ labOptions: { hosts: 7, zones: true } })

  test('a reboot ends only when its hosts are back, or says which are not', async ({ call, cli, lab, folder }) => {
    const { add, plugin, run } = operate(call, lab, folder)
    const calls = (...names: string[]) => names.map((name) => lab.host(name).shutdownCalls.length)
    await call('runs.setLimits', { jobs: 16, forks: 200 })
    await addLabNodes(call, lab)
    lab.host('h1').setShimMode('slow')
    lab.host('h2').setShimMode('ignores')
    lab.host('h3').setShimMode('never-returns')
    lab.host('h5').setShimMode('fails')

    async function twice() {
      const request = await plugin('twice', ['h1'], [RECORD, reboot(200), RECORD, reboot(200), RECORD])
      const { status, log } = await run(request)
      expect(status, log).toBe('success')
      expect(new Set(bootsOf(lab.host('h1'))).size).toBe(3)
      expect(calls('h1')).toEqual([2])
      expect(log).toMatch(
        /Run hook\n---\nuids:\n *- h1\n[^]*?fail_on_error: true\ntype: reboot\ndiagnostic_name: twice/,
      )
    }
    async function tolerated() {
      const tasks = [reboot(IMPATIENT_SECONDS, { fail_on_error: false }), RECORD]
      const { status, log } = await run(await plugin('tolerant', ['h2'], tasks))
      expect(status, log).toBe('success')
      expect(log).toContain('h2: It did not go down within')
      expect([calls('h2'), bootsOf(lab.host('h2'))]).toEqual([[1], [lab.host('h2').bootId]])
    }
    async function fatal() {
      const { status, log, phases } = await run(
        await plugin('strict', ['h3', 'h4'], [reboot(IMPATIENT_SECONDS), RECORD]),
      )
      expect([status, phases], log).toEqual(['failed', ['h3 failed', 'h4 back']])
      expect(log).toContain(
        `Time detection (${IMPATIENT_SECONDS} sec) for node reboot has expired\n` +
          'Reboot command failed for nodes ["h3"]. Check debug output for details\n',
      )
      expect(() => bootsOf(lab.host('h4'))).toThrow('ENOENT')
    }
    async function rolling() {
      const [, withPassword, withTerminal] = await add(['h5', 'h6', 'h7', 'b1'])
      const { sudoWithPassword, sudoRequiringTty } = labUsers
      await call('connections.set', {
        hostIds: [withPassword!],
        changes: { user: sudoWithPassword, becomePassword: labPassword },
      })
      await call('connections.set', {
        hostIds: [withTerminal!],
        changes: { user: sudoRequiringTty, becomePassword: labPassword },
      })
      const health = ['--health-command', 'test "{{ $(hostname)" != "{{ h7"', '--health-timeout', '1']
      const { exitCode, stdout, stderr } = await cli(
        'host',
        'reboot',
        'h[5:7]',
        'b1',
        '--batch-size',
        '1',
        '--max-failures',
        '1',
        '--logs',
        ...health,
      )
      const output = stdout + stderr
      expect([exitCode, calls('h5', 'h6', 'h7', 'b1')], output).toEqual([1, [1, 1, 1, 0]])
      expect(output).toContain('h5: The reboot command failed: shutdown: the request was denied')
      expect(output).toContain('h6: Has passed the health command.')
      expect(output).toContain('h7: The health command did not pass')
      expect(output).toContain('The failure budget of 1 is exceeded. Not rebooted: b1.')
    }
    async function behindNode() {
      const bundle = await call('bundles.load', { path: folder({ 'config.yaml': BUNDLE }) })
      const { id: objectId } = await call('clusters.create', { name: 'kernel', bundleId: bundle.id })
      const [, a2] = await add(['a1', 'a2'], objectId)
      const request = { kind: 'action', objectId, action: 'restart' } as const
      expect((await call('runs.preview', { request })).plan.steps).toMatchObject([{ type: 'reboot', hosts: ['a1'] }])
      expect(calls('a1')).toEqual([0])
      const { status, log } = await run(request)
      expect([status, calls('a1', 'a2')], log).toEqual(['success', [1, 0]])

      const { reason } = await run({ kind: 'reboot', hostIds: [a2!, ...(await add(['console', 'xa']))], batchSize: 1 })
      expect(reason).toContain('No host was rebooted.')
      expect(reason).toContain('console: It is the machine that Windlass runs on')
      expect(reason).toContain('xa: It is the execution node xa')
      expect(calls('a2', 'console', 'xa')).toEqual([0, 0, 0])
    }
    await Promise.all([twice, tolerated, fatal, rolling, behindNode].map((part) => test.step(part.name, part)))

    await test.step('one host that cannot be read spares the others', async () => {
      const hosts = await call('hosts.list', {})
      const hostIds = ['h4', 'h3'].map((name) => hosts.find((host) => host.name === name)!.id)
      const { reason } = await run({ kind: 'reboot', hostIds })
      expect(reason).toContain('h3: Its boot id could not be read.')
      expect(calls('h4')).toEqual([1])
    })
  })
})

test.describe('on the newest Ansible', () => {
  test.use({ labOptions: { hosts: 3 } })

  test('a console that is killed or closed resumes the wait', async ({ app, call, lab, folder }, testInfo) => {
    const { add, plugin, launch, finish } = operate(call, lab, folder)
    const [h1, h3] = [lab.host('h1'), lab.host('h3')]
    const row = (host: string) => app.page.getByRole('row').filter({ hasText: host })
    await call('settings.change', { ansible: join(packageRoot, '.tools/ansible-2.20/bin/ansible-playbook') })
    for (const host of [h1, h3]) host.setShimMode('never-returns')
    const [, h2] = await add(['h1', 'h2'])
    await call('connections.set', {
      hostIds: [h2!],
      changes: { user: labUsers.sudoWithPassword, becomePassword: labPassword },
    })
    const deployment = await launch(await plugin('kernel', ['h3'], [reboot(280), RECORD]))

    await app.goTo('/hosts')
    for (const host of ['h1', 'h2']) await row(host).getByRole('checkbox').check()
    await app.page.getByRole('button', { name: 'With selected' }).click()
    await app.page.getByRole('menuitem', { name: 'Reboot…' }).click()
    const dialog = app.page.getByRole('dialog')
    await dialog.getByLabel('Batch size').fill('1')
    await expect(dialog).toContainText('This takes down h1, h2, 1 at a time.')
    await expect(dialog).toContainText('Reboot 2 hosts (1 step)')
    await app.page.screenshot({ path: testInfo.outputPath('dialog.png') })
    await dialog.getByRole('button', { name: 'Run', exact: true }).click()
    await expect(row('h1').getByText('Down', { exact: true })).toBeVisible(PATIENT)
    await expect(row('h2')).toContainText('Waiting its turn')
    await app.page.screenshot({ path: testInfo.outputPath('hosts.png') })
    const trouble = async () => (await call('runs.get', { runId: deployment })).reason
    await expect.poll(async () => h3.shutdownCalls.length > 0 || trouble(), PATIENT).toBeTruthy()
    expect(await trouble()).toBeNull()
    const rolling = deployment + 1
    const [step] = await call('runs.steps', { runId: rolling })
    const [before] = await call('reboots.hosts', { jobId: step!.jobs[0]!.id })

    await app.crash()
    await app.start()
    await app.restart()
    await app.goTo(`/runs/${rolling}`)
    await expect(row('h1').getByText('Down', { exact: true })).toBeVisible(PATIENT)
    await Promise.all([h1.powerOn(), h3.powerOn()])
    for (const host of ['h1', 'h2']) await expect(row(host)).toContainText('Back', PATIENT)

    const [rolled, deployed] = [await finish(rolling), await finish(deployment)]
    expect([rolled.status, deployed.status], rolled.log + deployed.log).toEqual(['success', 'success'])
    expect(rolled.hosts[0]!.deadline).toBe(before!.deadline)
    expect(deployed.log.match(/resumes the reboot\./g)).toHaveLength(2)
    expect(lab.hosts.map(({ shutdownCalls }) => shutdownCalls.length)).toEqual([1, 1, 1])
    expect(bootsOf(h3)).toEqual([h3.bootId])
  })
})
