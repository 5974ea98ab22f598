import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { plainText } from '../../../shared/terminal-text.ts'
import { consoleOn } from '../../adcm-plugins/testing/console.ts'
import { scratchFolder } from '../../platform/testing/files.ts'
import { scratchStore } from '../../store/testing/scratch-store.ts'
import { planWith } from '../testing/plans.ts'
import { scriptedRuns } from '../testing/scripted-runs.ts'

const RUNS_OWN = /^(runs|run_\w+|jobs|job_\w+|tasks|task_results|audit\w*|sqlite_sequence)$/

function otherTables({ db: { $client: sqlite } }) {
  const names = sqlite.prepare(`select name from sqlite_schema where type = 'table'`).pluck().all()
  const others = names.filter((name) => !RUNS_OWN.test(name))
  return Object.fromEntries(others.map((name) => [name, sqlite.prepare(`select * from "${name}"`).all()]))
}

const bundleFiles = (out) => ({
  'config.yaml': `
- type: cluster
  name: shop
  version: 1
  config: [{ name: token, type: password, default: hunter2-token }, { name: port, type: integer, default: 80 }]
  actions:
    install:
      type: task
      states: { available: any, on_success: installed }
      scripts:
        - { name: first, script: first.yaml, script_type: ansible }
        - name: add
          script: service_manage
          script_type: internal
          params: { operation: add, services: [{ name: web }] }
        - { name: python, script: touch.py, script_type: python }
        - { name: second, script: second.yaml, script_type: ansible }
- { type: service, name: web, version: 1 }`,
  'touch.py': `open(${JSON.stringify(join(out, 'python'))}, 'w')`,
  'site.j2': "port {{ cluster.config.port }}\ntoken {{ cluster.config.token }}\n{{ inventory_hostname == 'h3' }}\n",
  'first.yaml': `
- hosts: localhost
  gather_facts: false
  tasks:
    - adcm_config: { type: cluster, key: port, value: 8080 }
    - debug: { msg: "{{ lookup('adcm_state', 'cluster', 'half-way') }}" }
    - adcm_check: { title: Disk, result: true, msg: Fine }`,
  'second.yaml': `
- hosts: all
  gather_facts: false
  tasks:
    - debug: { msg: "saw {{ cluster.state }} with {{ services | join }}" }
    - { name: Write, template: { src: site.j2, dest: "${out}/site.conf" } }`,
})

test(
  'a check shows diffs and lets later steps see earlier ones, yet changes no file and no other table',
  { timeout: 90_000 },
  async () => {
    const [store, out] = [scratchStore(), scratchFolder({ 'site.conf': 'old\n' })]
    const { call } = await consoleOn(store)
    const bundle = await call('bundles.load', { path: scratchFolder(bundleFiles(out)) })
    const cluster = await call('clusters.create', { name: 'prod', bundleId: bundle.id })
    await call('hosts.add', { text: 'h[1:3]', clusterId: cluster.id })
    const hostIds = (await call('hosts.list', {})).map(({ id }) => id)
    await call('connections.set', { hostIds, changes: { local: true } })
    const launch = { request: { kind: 'action', objectId: cluster.id, action: 'install' }, check: true } as const
    const before = otherTables(store)

    const { plan, reach, fingerprint } = await call('runs.preview', launch)
    expect(reach).toBe('Check: install 3 hosts in prod (4 steps)')
    expect(plan.warnings[0]).toMatch(/check_mode: false really run. 1 step cannot be checked/)
    await expect(call('runs.launch', { ...launch, check: false, fingerprint })).rejects.toThrow('plan has changed')
    const run = await call('runs.launch', { ...launch, fingerprint })
    expect(otherTables(store)).toEqual(before)
    expect(await call('runs.wait', run)).toMatchObject({ reason: null, check: true, title: 'Check: install on prod' })

    expect(otherTables(store)).toEqual(before)
    expect(readFileSync(join(out, 'site.conf'), 'utf8')).toBe('old\n')
    expect(existsSync(join(out, 'python'))).toBe(false)
    const steps = await call('runs.steps', run)
    expect(steps.map(({ status }) => status)).toEqual(['success', 'success', 'not-checked', 'success'])
    const [first, , , second] = steps.map(({ jobs }) => ({ jobId: jobs[0]!.id }))
    expect(await call('reports.summary', first!)).toMatchObject({ checks: 1, changedHosts: 0 })
    const { rows } = await call('logs.read', second!)
    expect(plainText(rows.map(({ text }) => text).join(''))).toContain('saw half-way with web')
    expect((await call('reports.changes', second!)).changes).toEqual([
      {
        task: 'Write',
        hosts: ['h1', 'h2'],
        diff: expect.stringContaining('-old\n+port 8080\n+token ********\n+False'),
      },
      { task: 'Write', hosts: ['h3'], diff: expect.stringContaining('+True') },
    ])
  },
)

test('a reboot or a command is not even prepared, and a sleep passes', async () => {
  const prepared: string[] = []
  function prepare(_, step) {
    prepared.push(step.id)
    return { type: 'sleep', seconds: 3600 } as const
  }
  const { runner, finish, steps } = await scriptedRuns({ prepare })
  const plan = planWith({ a: { type: 'reboot' }, b: { hasNoCheckMode: true }, c: { type: 'sleep' } }, 'a>b b>c')
  const request = { kind: 'scripted', plan }
  const runId = await runner.launch(request, { operator: null, check: true })
  expect(await finish(runId)).toMatchObject({ status: 'success' })
  expect(Object.values(steps(runId)).map(({ status }) => status)).toEqual(['not-checked', 'not-checked', 'success'])
  expect(prepared).toEqual(['c'])
})
