import { execaSync } from 'execa'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { unsafe } from '../../shared/value.ts'
import { encryptVault } from '../formats/vault.ts'
import { scratchFolder } from '../platform/testing/files.ts'
import { insertObjects } from '../topology/objects.ts'
import { vaulted } from './console-vault.ts'
import { isAlive } from './testing/processes.ts'
import { ansibles, play, sshStore } from './testing/play.ts'

const tasks = (text: string) => ({ 'site.yml': `- name: Work\n  hosts: all\n  gather_facts: false\n  tasks:${text}` })

describe.each(ansibles)('with $label', ({ executable }) => {
  test('reports each task with its own lines of the log, and leaks no secret', async () => {
    vi.stubEnv('LC_ALL', 'xx_XX.ISO-8859-1')
    const secret = `MARK "é' {{ 1 }}\\`
    const files = tasks(`
    - { name: Write, copy: { content: "one\\n", dest: "{{ playbook_dir }}/out" }, diff: true }
    - { name: Tell, debug: { msg: "{{ ours }} {{ [theirs] | to_json }} {{ text }}" } }
    - { name: Loop, debug: { msg: "{{ item }}" }, loop: [a, b] }
    - { name: Wait, debug: { msg: again }, register: seen, until: false, retries: 2, delay: 0, ignore_errors: true }
    - { name: Skip, debug: {}, when: false }
    - { name: Quiet, fail: { msg: hush-hush }, no_log: true, ignore_errors: true }
    - { name: Break, fail: { msg: It broke } }`)
    const extraVars = {
      ours: vaulted(secret),
      theirs: { __ansible_vault: encryptVault(secret, 'MARK\\n2', 'prod') },
      text: unsafe('{{ 6 * 7 }}'),
    }
    const vaultPasswords = [{ id: 'prod', password: 'MARK\\n2' }]
    const played = await play(files, { executable, extraVars, vaultPasswords, secrets: [secret], verbosity: 1 })
    vi.unstubAllEnvs()

    expect(played).toMatchObject({ status: 'failed', reason: 'Failed on here: It broke' })
    expect(played.hosts.here).toMatchObject({ changed: 1, failed: 1, skipped: 1, ignored: 2 })
    expect(played.events.filter(({ type }) => type === 'result')).toMatchObject([
      {
        task: 1,
        status: 'changed',
        diff: expect.stringContaining('+one'),
        text: expect.stringMatching(/^changed: \[here/),
      },
      { task: 2, status: 'ok', message: '******** ["********"] {{ 6 * 7 }}' },
      { task: 3, status: 'ok' },
      { task: 4, status: 'ignored', attempts: 2 },
      { task: 5, status: 'skipped', text: expect.stringMatching(/^skipping/) },
      { task: 6, status: 'ignored', message: 'The output is hidden by no_log.' },
      { task: 7, status: 'failed', host: 'here' },
    ])
    expect(played.events.find((event) => event.type === 'task' && event.task === 2)?.text).toMatch(
      /^\nTASK \[Tell\] \*+$/,
    )
    expect(played.events.filter(({ type }) => type === 'retry').at(-1)).toMatchObject({ attempt: 2, retries: 2 })
    expect(played.log).toContain('\u001b[0;')
    expect(JSON.stringify(played)).not.toMatch(/MARK|windlass-event|DEPRECATION/)
    expect(JSON.stringify(played.events.map((event) => ({ ...event, text: '' })))).not.toContain('hush-hush')
    expect(execaSync('grep', ['-r', 'MARK', played.privateDir], { reject: false }).exitCode).toBe(1)
  })

  test('a cancel ends every process before it resolves', async () => {
    const pidFile = join(scratchFolder(), 'pid')
    const cancel = new AbortController()
    const files = tasks(`\n    - raw: echo $$ > ${pidFile}.new; mv ${pidFile}.new ${pidFile}; exec sleep 600`)
    const playing = play(files, { executable }, { signal: cancel.signal })
    await vi.waitUntil(() => existsSync(pidFile), 100_000)
    cancel.abort()
    expect((await playing).status).toBe('cancelled')
    expect(isAlive(Number(readFileSync(pidFile, 'utf8')))).toBe(false)
  })

  test('a broken inventory is a failure', async () => {
    const played = await play(tasks(' []'), { executable, inventory: { all: { hosts: ['not', 'a map'] } } })
    expect(played).toMatchObject({ status: 'failed', reason: expect.stringMatching(/inventory/) })
  })
})

test('a play that matches no host is not a success', async () => {
  const played = await play({ 'site.yml': '- { name: Lost, hosts: nobody }' })
  expect(played).toMatchObject({ status: 'no-hosts', reason: 'No host matched: Lost.' })
  expect((await play(tasks(' []'), { limit: [] })).status).toBe('no-hosts')
})

test("the project's own settings and plugins stay in force", async () => {
  const played = await play({
    ...tasks(`\n    - debug: { msg: "{{ ansible_forks }} {{ lookup('env', 'ANSIBLE_PIPELINING') }}." }`),
    'ansible.cfg':
      '[defaults]\r\nforks: 3 ; few\r\ncallback_plugins = ./mine\r\n[ssh_connection]\r\npipelining = no\r\n[inventory]\r\nenable_plugins = ini\r\n',
    'mine/hello.py': [
      'from ansible.plugins.callback import CallbackBase',
      'class CallbackModule(CallbackBase):',
      '    CALLBACK_VERSION = 2.0',
      '    def v2_playbook_on_stats(self, stats): print("hello from the project")',
    ].join('\n'),
  })
  expect(played).toMatchObject({
    status: 'success',
    reason: null,
    log: expect.stringContaining('hello from the project'),
  })
  expect(played.events.find(({ type }) => type === 'result')).toMatchObject({ message: '3 .' })
})

test.each(ansibles)(
  "a discovered Python is offered again, but never over the operator's, with $label",
  async ({ executable }) => {
    const store = sshStore()
    const hosts = insertObjects(store, [{ type: 'host', name: 'here' }]).map((id) => ({ id, name: 'here' }))
    const files = tasks(`
    - debug: { msg: "{{ ansible_facts.discovered_interpreter_python | default('unknown') }}" }
    - ping:
    - { ping: , vars: { ansible_python_interpreter: /no/such/python }, ignore_errors: "{{ again }}", when: again }`)
    const results = async (again: boolean) =>
      (await play(files, { executable, hosts, extraVars: { again } }, { store })).events.filter(
        ({ type }) => type === 'result',
      )
    expect(await results(false)).toMatchObject([{ message: 'unknown' }, { status: 'ok' }, { status: 'skipped' }])
    expect(await results(true)).toMatchObject([
      { message: expect.stringMatching(/^\/.*python/) },
      { status: 'ok' },
      { status: 'ignored' },
    ])
  },
)

test('masks a password that the inventory holds in clear', async () => {
  const web = { hosts: { here: { ansible_connection: 'local' } }, vars: { ansible_become_pass: 'MARK' } }
  const played = await play(tasks('\n    - debug: { var: ansible_become_pass }'), {
    inventory: { all: { children: { web } } },
  })
  expect(played.log).toContain('"ansible_become_pass": "********"')
})
